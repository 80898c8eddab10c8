package io.manto.storage.store;

import io.manto.core.bytes.ByteWriter;
import java.util.Arrays;

/** Lays out one {@link Block} after another, in the same memory. */
final class BlockBuilder {
    /** With LMDB's 16-byte header, a block fills whole pages. */
    private static final int BLOCK_BYTES = (64 << 10) - 16;
    /** A lookup walks from a restart, so these two bound its steps and its cache misses. */
    private static final int RESTART_ENTRIES = 16;

    private static final int RESTART_SPAN_BYTES = 512;
    /** Keys with a very long common prefix pay for it in each restart and block, so those grow with the keys. */
    private static final int SPAN_PER_KEY_BYTE = 4;

    private static final int BLOCK_PER_KEY_BYTE = 16;
    private static final int MAX_HEADER_BYTES = 12;

    private final ByteWriter bytes = new ByteWriter(1024);
    /** For each restart: its offset, and where its key starts and ends. */
    private int[] restarts = new int[96];

    private int restartInts;
    private int entries;
    private int entriesSinceRestart;

    boolean hasRoomFor(int keyLength, int valueLength) {
        int table = (restartInts / 3 + 1) * Block.RESTART_BYTES;
        int size = bytes.size() + MAX_HEADER_BYTES + keyLength + valueLength + table;
        return entries == 0 || size <= Math.max(BLOCK_BYTES, keyLength * BLOCK_PER_KEY_BYTE);
    }

    /** Adds an entry whose key starts with {@code shared} bytes of the one before. */
    void add(byte[] key, int keyLength, int shared, byte[] value, int valueLength, int flags) {
        boolean isRestart = entries == 0 || isRestartDue(keyLength);
        int from = isRestart ? 0 : shared;
        int offset = bytes.size();
        bytes.writeVarint(from).writeVarint(keyLength - from).writeVarint((long) valueLength << Flags.BITS | flags);
        if (isRestart) {
            addRestart(offset, bytes.size(), keyLength);
        }
        bytes.writeRaw(key, from, keyLength - from).writeRaw(value, 0, valueLength);
        entries++;
        entriesSinceRestart++;
    }

    private boolean isRestartDue(int keyLength) {
        int span = bytes.size() - restarts[restartInts - 1];
        return (entriesSinceRestart >= RESTART_ENTRIES || span >= RESTART_SPAN_BYTES)
                && span >= keyLength * SPAN_PER_KEY_BYTE;
    }

    private void addRestart(int offset, int keyOffset, int keyLength) {
        if (restartInts == restarts.length) {
            restarts = Arrays.copyOf(restarts, restartInts * 2);
        }
        restarts[restartInts++] = offset;
        restarts[restartInts++] = keyOffset;
        restarts[restartInts++] = keyOffset + keyLength;
        entriesSinceRestart = 0;
    }

    /** Appends the block to the file, and starts an empty one. */
    RunIndex.BlockEntry finish(byte[] fence, int prefixLength, ChunkFileWriter file) {
        int entryBytes = bytes.size();
        for (int i = 0; i < restartInts; i += 3) {
            bytes.writeLong(Keys.head(bytes.buffer(), restarts[i + 1] + prefixLength, restarts[i + 2]));
            bytes.writeInt(restarts[i]);
        }
        RunIndex.BlockEntry block = new RunIndex.BlockEntry(fence, file.append(bytes), entries, entryBytes);
        bytes.truncate(0);
        restartInts = 0;
        entries = 0;
        return block;
    }
}
