package io.manto.storage.read;

import io.manto.core.bytes.Bytes;
import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;
import io.manto.core.row.Row;
import io.manto.storage.store.Cursor;
import org.jspecify.annotations.Nullable;

/** Visits candidates in the order of their keys, and hands on the rows that pass the filter. */
final class KeyOrderWalk {
    @FunctionalInterface
    interface Sink {
        /** Says whether it wants more. */
        boolean accept(Row row);
    }

    private final Read read;
    private final Direction direction;
    private final Rows rows;
    private final Sink sink;
    private final int perPartitionLimit;
    private byte @Nullable [] partition;
    private int rowsInPartition;

    KeyOrderWalk(Read read, int perPartitionLimit, Sink sink) {
        this.read = read;
        this.direction = read.direction();
        this.rows = read.rows();
        this.perPartitionLimit = perPartitionLimit;
        this.sink = sink;
    }

    /** Walks the request's ranges past a key. Returns the key at which it stopped, or null if it came to the end. */
    byte @Nullable [] walkRanges(byte @Nullable [] after) {
        if (after != null && perPartitionLimit != Integer.MAX_VALUE) {
            partition = Partitions.prefixOf(after);
            rowsInPartition = read.request().window().rowsInPartition();
        }
        for (KeyRange range : direction.order(read.request().ranges())) {
            KeyRange ahead = direction.past(direction.past(range, after), fullPartition());
            byte[] stop = ahead.isEmpty() ? null : walk(ahead, candidates(ahead));
            if (stop != null) {
                return stop;
            }
        }
        return null;
    }

    private Candidates candidates(KeyRange range) {
        byte[] only = read.table().clustering().isEmpty() ? Partitions.containing(range) : null;
        if (only == null) {
            return new CandidatePlanner(read, range).plan(read.request().scan());
        }
        // A partition of one row: a lookup stops at the newest run that has it, where a cursor would ask them all.
        return Candidates.only(RowKey.clusteringPrefix(read.table(), only, new byte[0][]), direction);
    }

    private byte @Nullable [] walk(KeyRange range, Candidates candidates) {
        KeyRange ahead = range;
        while (!ahead.isEmpty()) {
            byte[] candidate = candidates.seek(direction.front(ahead));
            if (candidate == null) {
                return null;
            }
            byte[] stop = walkOne(ahead, candidate);
            if (stop != null) {
                return stop;
            }
            ahead = direction.past(direction.past(ahead, candidate), fullPartition());
        }
        return null;
    }

    /** Walks the rows of one candidate that are in the range. Returns the key at which it stopped, if it did. */
    byte @Nullable [] walkOne(KeyRange range, byte[] candidate) {
        if (candidate.length == 0 || RowKey.partitionEnd(candidate, 0) == candidate.length) {
            return scan(range.intersect(KeyRange.prefixed(candidate)));
        }
        return range.contains(candidate) && !visit(candidate, rows.stored(candidate)) ? candidate : null;
    }

    private byte @Nullable [] scan(KeyRange range) {
        Cursor cursor = rows.cursor(range, direction);
        boolean found = cursor.next();
        while (found) {
            byte[] key = rows.section().suffix(cursor.keyBuffer(), cursor.keyLength());
            if (!visit(key, cursor.value())) {
                return key;
            }
            byte[] full = fullPartition();
            found = full == null ? cursor.next() : cursor.seek(rows.section().key(direction.beyond(full)));
        }
        return null;
    }

    /** Says whether to go on. */
    private boolean visit(byte[] key, byte @Nullable [] stored) {
        if (perPartitionLimit != Integer.MAX_VALUE && (partition == null || !Bytes.startsWith(key, partition))) {
            partition = Partitions.prefixOf(key);
            rowsInPartition = 0;
        }
        Row row = rows.resolve(key, stored);
        if (row != null && read.request().filter().test(read.table(), row)) {
            rowsInPartition++;
            if (!sink.accept(row)) {
                return false;
            }
        }
        return !read.work().isSpent();
    }

    private byte @Nullable [] fullPartition() {
        return rowsInPartition >= perPartitionLimit ? partition : null;
    }
}
