package io.manto.storage.store;

import java.nio.ByteBuffer;

/**
 * Some consecutive entries of a run, read in place. An entry is three varints (the bytes that its key shares with the
 * one before, the length of the rest, the value's length with the flags), the rest of the key, and the value. A restart
 * is an entry that shares nothing. The table of restarts follows the entries: for each a head, an offset and the number
 * of entries before it. Last comes, for each restart, the least {@linkplain KeyShape#rank rank} up to the next.
 *
 * @param entryBytes where the entries end
 * @param prefixLength the bytes that all keys here share, and that heads therefore skip
 */
record Block(ByteBuffer bytes, int entryBytes, int restarts, int prefixLength) {
    private static final int RESTART_BYTES = Long.BYTES + 2 * Integer.BYTES;
    static final int BYTES_PER_RESTART = RESTART_BYTES + Integer.BYTES;

    static Block of(ByteBuffer bytes, int entryBytes, int prefixLength) {
        return new Block(bytes, entryBytes, (bytes.limit() - entryBytes) / BYTES_PER_RESTART, prefixLength);
    }

    /** The offset of the last restart whose key is at most the target, or else of the first. */
    int restartFor(byte[] target) {
        return offset(lastRestartUpTo(target));
    }

    int lastRestartUpTo(byte[] target) {
        long head = Keys.head(target, prefixLength, target.length);
        int low = 0;
        int high = restarts - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            long other = bytes.getLong(entryBytes + middle * RESTART_BYTES);
            if (other == head ? isAtMost(offset(middle), target) : other < head) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    int leastRank(int restart) {
        return bytes.getInt(entryBytes + restarts * RESTART_BYTES + restart * Integer.BYTES);
    }

    /** The offset of the next restart, or where the entries end. */
    int endOf(int restart) {
        return restart + 1 < restarts ? offset(restart + 1) : entryBytes;
    }

    /** The offset of the last restart at or before this offset. */
    int restartAt(int offset) {
        return offset(lastRestartUpTo(offset));
    }

    /** How many entries come before the last restart at or before this offset. */
    int entriesBeforeRestartAt(int offset) {
        return bytes.getInt(entryBytes + lastRestartUpTo(offset) * RESTART_BYTES + Long.BYTES + Integer.BYTES);
    }

    private int lastRestartUpTo(int offset) {
        int low = 0;
        int high = restarts - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (offset(middle) <= offset) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    int varintAt(int offset) {
        int value = 0;
        for (int at = offset, shift = 0; ; at++, shift += 7) {
            byte next = bytes.get(at);
            value |= (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    static int varintBytes(int value) {
        return value < 0x80 ? 1 : (38 - Integer.numberOfLeadingZeros(value)) / 7;
    }

    int offset(int restart) {
        return bytes.getInt(entryBytes + restart * RESTART_BYTES + Long.BYTES);
    }

    private boolean isAtMost(int restartOffset, byte[] target) {
        int length = varintAt(restartOffset + 1);
        int key = restartOffset + 1 + varintBytes(length);
        key += varintBytes(varintAt(key));
        for (int i = prefixLength; i < Math.min(length, target.length); i++) {
            int order = Byte.compareUnsigned(bytes.get(key + i), target[i]);
            if (order != 0) {
                return order < 0;
            }
        }
        return length <= target.length;
    }
}
