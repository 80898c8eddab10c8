package io.manto.storage.store;

import io.manto.core.bytes.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Comparisons of keys, which are often the first part of a reused array. */
final class Keys {
    private Keys() {}

    static int compare(byte[] key, int length, byte[] other) {
        return Arrays.compareUnsigned(key, 0, length, other, 0, other.length);
    }

    static int commonPrefix(byte[] first, int firstLength, byte[] second, int secondLength) {
        int mismatch = Arrays.mismatch(first, 0, firstLength, second, 0, secondLength);
        return mismatch < 0 ? firstLength : mismatch;
    }

    /** How many leading bytes all the keys of {@code [lower, upper)} share. */
    static int sharedBetween(byte[] lower, byte @Nullable [] upper) {
        return upper == null ? 0 : commonPrefix(lower, lower.length, upper, upper.length);
    }

    /** The shortest key that is above {@code below} and at most {@code key}. */
    static byte[] separator(byte[] below, int belowLength, byte[] key, int length) {
        return Arrays.copyOf(key, commonPrefix(below, belowLength, key, length) + 1);
    }

    /**
     * The first eight bytes of {@code [from, to)}, padded with zeros, as a number. Searches compare these, and look at
     * whole keys only on a tie.
     */
    static long head(byte[] bytes, int from, int to) {
        if (to - from >= Long.BYTES) {
            return Bytes.longAt(bytes, from) ^ Long.MIN_VALUE;
        }
        long head = 0;
        for (int i = from, shift = 56; i < to; i++, shift -= 8) {
            head |= (bytes[i] & 0xFFL) << shift;
        }
        return head ^ Long.MIN_VALUE;
    }

    /** The position of the last fence at or below the key. The first fence stands for the lowest key. */
    static int floor(byte[][] fences, byte[] key) {
        int low = 0;
        int high = fences.length - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (Arrays.compareUnsigned(fences[middle], key) <= 0) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** The first key after all that start with the prefix, or null if there is none. */
    static byte @Nullable [] after(byte[] prefix) {
        for (int i = prefix.length - 1; i >= 0; i--) {
            if (prefix[i] != -1) {
                byte[] after = Arrays.copyOf(prefix, i + 1);
                after[i]++;
                return after;
            }
        }
        return null;
    }
}
