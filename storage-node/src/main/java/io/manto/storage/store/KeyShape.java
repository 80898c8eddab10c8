package io.manto.storage.store;

/**
 * Decides what a run notes about its keys. The answers must depend on the key alone, and stay the same for the life of a
 * store. The key is the first {@code length} bytes of the array. Any thread may ask.
 */
@FunctionalInterface
public interface KeyShape {
    /**
     * The length of the prefix that {@link Snapshot#prefixCursor} is given for this key, such as its partition or index
     * term, or 0 for none. Every key that starts with those bytes must get the same answer.
     */
    int prefixLength(byte[] key, int length);

    /** False for keys that are only ever scanned, which keeps them out of the filters. A get still finds them. */
    default boolean isLookedUp(byte[] key, int length) {
        return true;
    }

    /** The key's place in a second order, by which {@link Snapshot#sift} picks keys out of a range. */
    default int rank(byte[] key, int length) {
        return 0;
    }
}
