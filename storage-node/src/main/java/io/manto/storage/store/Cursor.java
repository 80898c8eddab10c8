package io.manto.storage.store;

/** Walks a range of a snapshot in one direction. It starts before its first entry. */
public interface Cursor {
    /** Moves to the next entry, and says whether there is one. */
    boolean next();

    /**
     * Skips ahead, never back: to the first key at or above the target or, in reverse, to the first key below it. A
     * cursor that is there already stays. Says whether there is such an entry.
     */
    boolean seek(byte[] target);

    /** A copy of the key. */
    byte[] key();

    /** An array that starts with the key, and is good until the cursor moves. */
    byte[] keyBuffer();

    int keyLength();

    /** A copy of the value. */
    byte[] value();
}
