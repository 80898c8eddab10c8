package io.manto.storage.store;

import org.jspecify.annotations.Nullable;

/** The store at one moment, for one thread at a time. It holds files open: close it, and its cursors end with it. */
public interface Snapshot extends AutoCloseable {
    byte @Nullable [] get(byte[] key);

    /** The entries of {@code [start, end)}; a null end is the end of the store. */
    Cursor cursor(byte[] start, byte @Nullable [] end, boolean reverse);

    /** The entries whose keys start with any given bytes, in ascending order. */
    Cursor startingWith(byte[] prefix);

    /** As {@link #cursor}, for a range within one {@link KeyShape} prefix. Runs without that prefix are skipped. */
    Cursor prefixCursor(byte[] prefix, byte[] start, byte @Nullable [] end, boolean reverse);

    /** Roughly what {@code [start, end)} holds, in a few microseconds. Overwritten entries count until merged. */
    Estimate estimate(byte[] start, byte @Nullable [] end);

    @Override
    void close();
}
