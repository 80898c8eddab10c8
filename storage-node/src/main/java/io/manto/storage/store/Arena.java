package io.manto.storage.store;

import io.manto.core.bytes.Bytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The entries of a write buffer, packed into large arrays so that the collector has few objects to trace. An entry
 * never changes, and is named by a reference that grows with time, which makes the reference its version as well.
 *
 * <p>An entry is: the reference of the key's previous version, the key's length, the value's length with the flags, the
 * key, the value.
 */
final class Arena {
    static final int NONE = -1;

    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final int OFFSET_BITS = 16;
    /** Leaves room for the array's header, so that chunks pack evenly into the collector's regions. */
    private static final int MAX_CHUNK_BYTES = (1 << OFFSET_BITS) - 16;

    private static final int KEY_LENGTH = 4;
    private static final int VALUE_LENGTH = 8;
    private static final int KEY = 12;

    private final int chunkBytes;
    private volatile byte[][] chunks = new byte[8][];
    private byte[] chunk = Bytes.EMPTY;
    private int chunkCount;
    private int position;
    private long closedBytes;
    private int newest = NONE;

    Arena(int expectedBytes) {
        chunkBytes = Math.min(expectedBytes, MAX_CHUNK_BYTES);
    }

    int append(byte[] key, byte[] value, int flags, int previous) {
        int size = KEY + key.length + value.length;
        if (size > chunk.length - position) {
            addChunk(Math.max(size, chunkBytes));
        }
        INT.set(chunk, position, previous);
        INT.set(chunk, position + KEY_LENGTH, key.length);
        INT.set(chunk, position + VALUE_LENGTH, value.length << Flags.BITS | flags);
        System.arraycopy(key, 0, chunk, position + KEY, key.length);
        System.arraycopy(value, 0, chunk, position + KEY + key.length, value.length);
        newest = (chunkCount - 1) << OFFSET_BITS | position;
        position += size;
        return newest;
    }

    private void addChunk(int size) {
        closedBytes += chunk.length;
        chunk = new byte[size];
        position = 0;
        byte[][] all = chunkCount < chunks.length ? chunks : Arrays.copyOf(chunks, chunkCount * 2);
        all[chunkCount++] = chunk;
        chunks = all;
    }

    int newest() {
        return newest;
    }

    long bytes() {
        return closedBytes + position;
    }

    /** The version of an entry's key as it was when {@code limit} was the newest entry, or {@link #NONE}. */
    int versionAt(int entry, int limit) {
        int version = entry;
        while (version > limit) {
            version = Bytes.intAt(chunk(version), offset(version));
        }
        return version;
    }

    int flags(int entry) {
        return Bytes.intAt(chunk(entry), offset(entry) + VALUE_LENGTH) & Flags.MASK;
    }

    int valueLength(int entry) {
        return Bytes.intAt(chunk(entry), offset(entry) + VALUE_LENGTH) >>> Flags.BITS;
    }

    int keyLength(int entry) {
        return Bytes.intAt(chunk(entry), offset(entry) + KEY_LENGTH);
    }

    int compareKey(int entry, byte[] key) {
        int start = offset(entry) + KEY;
        return Arrays.compareUnsigned(chunk(entry), start, start + keyLength(entry), key, 0, key.length);
    }

    long head(int entry, int prefixLength) {
        int start = offset(entry) + KEY;
        return Keys.head(chunk(entry), start + prefixLength, start + keyLength(entry));
    }

    byte[] key(int entry) {
        byte[] key = new byte[keyLength(entry)];
        copyKey(entry, key);
        return key;
    }

    byte[] value(int entry) {
        byte[] value = new byte[valueLength(entry)];
        copyValue(entry, value);
        return value;
    }

    void copyKey(int entry, byte[] destination) {
        System.arraycopy(chunk(entry), offset(entry) + KEY, destination, 0, keyLength(entry));
    }

    void copyValue(int entry, byte[] destination) {
        System.arraycopy(chunk(entry), offset(entry) + KEY + keyLength(entry), destination, 0, valueLength(entry));
    }

    private byte[] chunk(int entry) {
        return chunks[entry >>> OFFSET_BITS];
    }

    private static int offset(int entry) {
        return entry & ((1 << OFFSET_BITS) - 1);
    }
}
