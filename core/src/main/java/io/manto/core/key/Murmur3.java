package io.manto.core.key;

import io.manto.core.bytes.Bytes;

/**
 * Cassandra's token: the first half of MurmurHash3 x64-128. No library's Murmur3 will do, since Cassandra reads the
 * bytes after the last whole block as signed.
 */
public final class Murmur3 {
    private static final int BLOCK_BYTES = 16;
    private static final long C1 = 0x87C37B91114253D5L;
    private static final long C2 = 0x4CF5AD432745937FL;

    private Murmur3() {}

    /** The lowest token marks the start of the ring, so only the empty key has it. */
    public static long token(byte[] partitionKey) {
        if (partitionKey.length == 0) {
            return Long.MIN_VALUE;
        }
        long hash = hash(partitionKey);
        return hash == Long.MIN_VALUE ? Long.MAX_VALUE : hash;
    }

    private static long hash(byte[] key) {
        long first = 0;
        long second = 0;
        int offset = 0;
        for (; offset + BLOCK_BYTES <= key.length; offset += BLOCK_BYTES) {
            first ^= mixFirst(Long.reverseBytes(Bytes.longAt(key, offset)));
            first = (Long.rotateLeft(first, 27) + second) * 5 + 0x52DCE729;
            second ^= mixSecond(Long.reverseBytes(Bytes.longAt(key, offset + Long.BYTES)));
            second = (Long.rotateLeft(second, 31) + first) * 5 + 0x38495AB5;
        }
        first ^= mixFirst(signedTail(key, offset)) ^ key.length;
        second ^= mixSecond(signedTail(key, offset + Long.BYTES)) ^ key.length;
        first += second;
        second += first;
        return finish(first) + finish(second);
    }

    private static long signedTail(byte[] key, int offset) {
        long word = 0;
        for (int i = 0; i < Long.BYTES && offset + i < key.length; i++) {
            word ^= (long) key[offset + i] << (Byte.SIZE * i);
        }
        return word;
    }

    private static long mixFirst(long word) {
        return Long.rotateLeft(word * C1, 31) * C2;
    }

    private static long mixSecond(long word) {
        return Long.rotateLeft(word * C2, 33) * C1;
    }

    private static long finish(long state) {
        long mixed = (state ^ state >>> 33) * 0xFF51AFD7ED558CCDL;
        mixed = (mixed ^ mixed >>> 33) * 0xC4CEB9FE1A85EC53L;
        return mixed ^ mixed >>> 33;
    }
}
