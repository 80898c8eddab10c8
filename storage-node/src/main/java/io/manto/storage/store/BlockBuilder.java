package io.manto.storage.store;

import io.manto.core.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.List;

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

    private static final class Restart {
        final int offset;
        final int entriesBefore;
        final int keyStart;
        final int keyEnd;
        int leastRank = Integer.MAX_VALUE;

        Restart(int offset, int entriesBefore, int keyStart, int keyEnd) {
            this.offset = offset;
            this.entriesBefore = entriesBefore;
            this.keyStart = keyStart;
            this.keyEnd = keyEnd;
        }
    }

    private final ByteWriter bytes = new ByteWriter(1024);
    private final List<Restart> restarts = new ArrayList<>();
    private int entries;

    boolean hasRoomFor(int keyLength, int valueLength) {
        int table = (restarts.size() + 1) * Block.BYTES_PER_RESTART;
        int size = bytes.size() + MAX_HEADER_BYTES + keyLength + valueLength + table;
        return entries == 0 || size <= Math.max(BLOCK_BYTES, keyLength * BLOCK_PER_KEY_BYTE);
    }

    /** Adds an entry whose key starts with {@code shared} bytes of the one before. */
    void add(byte[] key, int keyLength, int shared, byte[] value, int valueLength, int flags, int rank) {
        boolean isRestart = entries == 0 || isRestartDue(keyLength);
        int from = isRestart ? 0 : shared;
        int offset = bytes.size();
        bytes.writeVarint(from).writeVarint(keyLength - from).writeVarint((long) valueLength << Flags.BITS | flags);
        if (isRestart) {
            restarts.add(new Restart(offset, entries, bytes.size(), bytes.size() + keyLength));
        }
        Restart restart = restarts.get(restarts.size() - 1);
        restart.leastRank = Math.min(restart.leastRank, rank);
        bytes.writeRaw(key, from, keyLength - from).writeRaw(value, 0, valueLength);
        entries++;
    }

    private boolean isRestartDue(int keyLength) {
        Restart last = restarts.get(restarts.size() - 1);
        int span = bytes.size() - last.keyEnd;
        return (entries - last.entriesBefore >= RESTART_ENTRIES || span >= RESTART_SPAN_BYTES)
                && span >= keyLength * SPAN_PER_KEY_BYTE;
    }

    /** Appends the block to the file, and starts an empty one. */
    RunIndex.BlockEntry finish(byte[] fence, int prefixLength, ChunkFileWriter file) {
        int entryBytes = bytes.size();
        for (Restart restart : restarts) {
            bytes.writeLong(Keys.head(bytes.buffer(), restart.keyStart + prefixLength, restart.keyEnd));
            bytes.writeInt(restart.offset).writeInt(restart.entriesBefore);
        }
        restarts.forEach(restart -> bytes.writeInt(restart.leastRank));
        RunIndex.BlockEntry block = new RunIndex.BlockEntry(fence, file.append(bytes), entries, entryBytes);
        bytes.truncate(0);
        restarts.clear();
        entries = 0;
        return block;
    }
}
