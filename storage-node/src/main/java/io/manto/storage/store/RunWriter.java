package io.manto.storage.store;

import io.manto.core.bytes.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns entries in ascending order into a run's blocks, filters and index. */
final class RunWriter {
    /** A filter for each stretch of keys, not one for the run, so that memory does not grow with the run. */
    private static final int HASHES_PER_FILTER = 1 << 18;

    private final ChunkFileWriter file;
    private final KeyShape shape;
    private final List<RunIndex.BlockEntry> blocks = new ArrayList<>();
    private final List<RunIndex.FilterEntry> filters = new ArrayList<>();
    private final BlockBuilder block = new BlockBuilder();
    private byte[] blockFence = Bytes.EMPTY;
    private byte[] filterFence = Bytes.EMPTY;
    private long[] hashes = new long[256];
    private int hashCount;
    private byte[] previous = new byte[64];
    private int previousLength;
    private boolean isEmpty = true;

    RunWriter(ChunkFileWriter file, KeyShape shape) {
        this.file = file;
        this.shape = shape;
    }

    void add(byte[] key, int keyLength, byte[] value, int valueLength, int flags) {
        int shared = Keys.commonPrefix(previous, previousLength, key, keyLength);
        if (!block.hasRoomFor(keyLength, valueLength)) {
            byte[] fence = Arrays.copyOf(key, shared + 1);
            finishBlock(fence);
            blockFence = fence;
        }
        block.add(key, keyLength, shared, value, valueLength, flags, shape.rank(key, keyLength));
        addToFilter(key, keyLength, shared);
        if (keyLength > previous.length) {
            previous = Arrays.copyOf(previous, keyLength * 2);
        }
        System.arraycopy(key, shared, previous, shared, keyLength - shared);
        previousLength = keyLength;
        isEmpty = false;
    }

    boolean isEmpty() {
        return isEmpty;
    }

    Seal finish() throws IOException {
        finishBlock(null);
        finishFilter();
        file.append(new RunIndex(blocks, filters).write());
        return file.finish();
    }

    private void addToFilter(byte[] key, int keyLength, int shared) {
        // A prefix is looked up in the filter that covers the prefix itself. That can be the one before its first key.
        int prefixLength = shape.prefixLength(key, keyLength);
        if (prefixLength > shared) {
            addHash(key, prefixLength);
        }
        if (hashCount >= HASHES_PER_FILTER) {
            finishFilter();
            filterFence = Arrays.copyOf(key, shared + 1);
            if (prefixLength > shared) {
                addHash(key, prefixLength);
            }
        }
        if ((prefixLength < keyLength || keyLength == 0) && shape.isLookedUp(key, keyLength)) {
            addHash(key, keyLength);
        }
    }

    private void addHash(byte[] key, int length) {
        if (hashCount == hashes.length) {
            hashes = Arrays.copyOf(hashes, Math.min(hashCount * 4, HASHES_PER_FILTER) + 2);
        }
        hashes[hashCount++] = BloomFilter.hash(key, length);
    }

    private void finishFilter() {
        filters.add(new RunIndex.FilterEntry(filterFence, file.append(BloomFilter.build(hashes, hashCount))));
        hashCount = 0;
    }

    private void finishBlock(byte @Nullable [] nextFence) {
        blocks.add(block.finish(blockFence, Keys.sharedBetween(blockFence, nextFence), file));
    }
}
