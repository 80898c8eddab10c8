package io.manto.core.row;

import org.jspecify.annotations.Nullable;

/**
 * A column's value, or one element of a collection or user type that is not frozen.
 *
 * @param path null for a whole value. Otherwise a set's element, a map's key, a list position (a bigint) or a field's
 *     number (a smallint). In a column of elements, the cell with no path is the tombstone of the whole column.
 * @param value null for a tombstone, and empty for a set's element
 * @param timestamp the write time, in microseconds
 * @param ttl in seconds, or 0
 * @param deadline in seconds since the epoch: when a cell with a TTL expires, or when a tombstone was made. Otherwise
 *     {@link #NEVER}.
 */
public record Cell(
        int columnId, byte @Nullable [] path, byte @Nullable [] value, long timestamp, int ttl, long deadline) {
    public static final long NEVER = Long.MAX_VALUE;

    /** The column id of a row's own liveness: a cell with an empty value, written by INSERT. */
    public static final int LIVENESS = -1;

    /** The column id of the row's tombstone. */
    public static final int DELETION = -2;

    /** A whole value that never expires. */
    public static Cell of(int columnId, byte[] value, long timestamp) {
        return new Cell(columnId, null, value, timestamp, 0, NEVER);
    }

    public boolean isLive() {
        return value != null;
    }
}
