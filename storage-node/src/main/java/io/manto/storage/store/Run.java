package io.manto.storage.store;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sorted entries in one immutable file. The heap holds a few words for each 64 KB of it; a block or filter is checked
 * when it is first touched. Any thread may read it while it holds a reference.
 */
final class Run {
    private final Manifest.RunEntry name;
    private final ChunkFile file;
    private final RunIndex index;
    private final Consumer<Run> onUnused;
    private final AtomicInteger references = new AtomicInteger();

    private final byte[][] blockFences;
    private final AtomicReferenceArray<@Nullable Block> blocks;
    /** What all blocks before each one hold, and at the end the whole run. */
    private final long[] entriesBefore;

    private final long[] bytesBefore;
    private final byte[][] filterFences;
    private final AtomicReferenceArray<@Nullable ByteBuffer> filters;
    private volatile boolean isObsolete;

    Run(Manifest.RunEntry name, ChunkFile file, Consumer<Run> onUnused) {
        this.name = name;
        this.file = file;
        this.onUnused = onUnused;
        index = RunIndex.read(file.read(file.size() - 1));
        blockFences = index.blocks().stream().map(RunIndex.BlockEntry::fence).toArray(byte[][]::new);
        blocks = new AtomicReferenceArray<>(blockFences.length);
        filterFences = index.filters().stream().map(RunIndex.FilterEntry::fence).toArray(byte[][]::new);
        filters = new AtomicReferenceArray<>(filterFences.length);
        entriesBefore = new long[blockFences.length + 1];
        bytesBefore = new long[blockFences.length + 1];
        for (int i = 0; i < blockFences.length; i++) {
            entriesBefore[i + 1] = entriesBefore[i] + index.blocks().get(i).entries();
            bytesBefore[i + 1] = bytesBefore[i] + index.blocks().get(i).entryBytes();
        }
    }

    /** A cursor on the newest version of the key, which may be a tombstone, or null. */
    static @Nullable RunCursor findNewest(List<Run> newestFirst, byte[] key, KeyShape shape) {
        boolean[] ruledOut =
                shape.isLookedUp(key, key.length) ? ruleOut(newestFirst, key) : new boolean[newestFirst.size()];
        for (int i = 0; i < ruledOut.length; i++) {
            if (!ruledOut[i]) {
                RunCursor cursor = new RunCursor(newestFirst.get(i));
                if (cursor.seek(key) && cursor.compareTo(key) == 0) {
                    return cursor;
                }
            }
        }
        return null;
    }

    /** Finds all the filters before it probes any, so that the probes wait for memory together. */
    private static boolean[] ruleOut(List<Run> runs, byte[] key) {
        ByteBuffer[] filters = new ByteBuffer[runs.size()];
        for (int i = 0; i < filters.length; i++) {
            filters[i] = runs.get(i).filterFor(key);
        }
        long hash = BloomFilter.hash(key, key.length);
        boolean[] ruledOut = new boolean[filters.length];
        for (int i = 0; i < filters.length; i++) {
            ruledOut[i] = !BloomFilter.mayContain(filters[i], hash);
        }
        return ruledOut;
    }

    ByteBuffer filterFor(byte[] keyOrPrefix) {
        int ordinal = Keys.floor(filterFences, keyOrPrefix);
        ByteBuffer filter = filters.get(ordinal);
        if (filter == null) {
            filter = file.read(index.filters().get(ordinal).chunk());
            filters.set(ordinal, filter);
        }
        return filter;
    }

    int blockCount() {
        return blockFences.length;
    }

    int blockFor(byte[] key) {
        return Keys.floor(blockFences, key);
    }

    byte @Nullable [] fenceAfter(int block) {
        return block + 1 < blockFences.length ? blockFences[block + 1] : null;
    }

    Block block(int ordinal) {
        Block block = blocks.get(ordinal);
        if (block == null) {
            RunIndex.BlockEntry entry = index.blocks().get(ordinal);
            int prefixLength = Keys.sharedBetween(entry.fence(), fenceAfter(ordinal));
            block = Block.of(file.read(entry.chunk()), entry.entryBytes(), prefixLength);
            blocks.set(ordinal, block);
        }
        return block;
    }

    /** Has every block and filter checked again when it is next touched: the disk may have changed it since. */
    void recheck() {
        for (int i = 0; i < blocks.length(); i++) {
            blocks.set(i, null);
        }
        for (int i = 0; i < filters.length(); i++) {
            filters.set(i, null);
        }
    }

    /** The size of the entries. */
    long bytes() {
        return bytesBefore[blockFences.length];
    }

    /** A cursor on the entry that holds this one of the run's {@link #bytes}. */
    RunCursor entryAt(long position) {
        int found = Arrays.binarySearch(bytesBefore, position);
        int block = found >= 0 ? found : ~found - 1;
        RunCursor cursor = new RunCursor(this);
        cursor.moveTo(block, (int) (position - bytesBefore[block]));
        return cursor;
    }

    Estimate estimate(byte[] start, byte @Nullable [] end) {
        Estimate from = below(start);
        Estimate to = below(end);
        return new Estimate(to.entries() - from.entries(), to.bytes() - from.bytes());
    }

    /** Offers this share of the range's entries, evenly spread. */
    void sample(byte[] start, byte[] end, double share, Consumer<LayerCursor> sink) {
        Estimate range = estimate(start, end);
        long first = below(start).bytes();
        long count = Math.round(share * (double) range.entries());
        for (long i = 0; i < count; i++) {
            sink.accept(entryAt(first + range.bytes() * (2 * i + 1) / (2 * count)));
        }
    }

    private Estimate below(byte @Nullable [] key) {
        RunCursor cursor = new RunCursor(this);
        if (key == null || !cursor.seek(key)) {
            return new Estimate(entriesBefore[blockFences.length], bytes());
        }
        int block = cursor.blockOrdinal();
        return new Estimate(entriesBefore[block] + cursor.entriesBefore(), bytesBefore[block] + cursor.offset());
    }

    Manifest.RunEntry name() {
        return name;
    }

    void retain() {
        references.incrementAndGet();
    }

    void release() {
        if (references.decrementAndGet() == 0) {
            onUnused.accept(this);
        }
    }

    /** Has the file deleted after its last reader. The manifest must no longer name it. */
    void markObsolete() {
        isObsolete = true;
    }

    boolean isObsolete() {
        return isObsolete;
    }

    void unmap() {
        file.close();
    }
}
