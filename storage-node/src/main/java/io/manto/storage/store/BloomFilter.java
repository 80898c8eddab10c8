package io.manto.storage.store;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.manto.core.bytes.ByteWriter;
import java.nio.ByteBuffer;

/**
 * A Bloom filter that keeps all of a key's bits in one 64-bit word, so a probe costs one cache miss. It is read in
 * place from a run's map, and is wrong about one time in 150.
 */
final class BloomFilter {
    private static final Hasher64 HASHER = Hashing.komihash5_0();
    private static final int BITS_PER_KEY = 14;

    private BloomFilter() {}

    static long hash(byte[] key, int length) {
        return HASHER.hashBytesToLong(key, 0, length);
    }

    static ByteWriter build(long[] hashes, int count) {
        long[] words = new long[count * BITS_PER_KEY / Long.SIZE + 1];
        for (int i = 0; i < count; i++) {
            words[word(hashes[i], words.length)] |= bits(hashes[i]);
        }
        ByteWriter filter = new ByteWriter(words.length * Long.BYTES);
        for (long word : words) {
            filter.writeLong(word);
        }
        return filter;
    }

    static boolean mayContain(ByteBuffer filter, long hash) {
        long bits = bits(hash);
        return (filter.getLong(word(hash, filter.limit() / Long.BYTES) * Long.BYTES) & bits) == bits;
    }

    private static int word(long hash, int words) {
        return (int) (((hash >>> 36) * words) >>> 28);
    }

    /** A shift uses the low six bits of its distance, so this spends the 36 bits that {@link #word} leaves. */
    private static long bits(long hash) {
        long bits = 0;
        for (int shift = 0; shift < 36; shift += 6) {
            bits |= 1L << (hash >>> shift);
        }
        return bits;
    }
}
