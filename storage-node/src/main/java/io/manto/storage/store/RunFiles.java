package io.manto.storage.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lmdbjava.LmdbException;

/** Creates and opens a store's runs, and disposes of each after its last reader. Any thread may use it. */
final class RunFiles {
    private final StoreDirectory directory;
    private final StoreOptions options;
    private final AtomicLong lastId = new AtomicLong();
    private final Queue<Run> unused = new ConcurrentLinkedQueue<>();
    private volatile boolean closed;

    RunFiles(StoreDirectory directory, StoreOptions options) {
        this.directory = directory;
        this.options = options;
    }

    Run open(Manifest.RunEntry name) {
        lastId.accumulateAndGet(name.id(), Math::max);
        ChunkFile file = ChunkFile.open(directory.runFile(name.id()), name.seal());
        try {
            return new Run(name, file, this::onUnused);
        } catch (StoreException e) {
            file.close();
            throw e;
        }
    }

    /** Returns null, and leaves no file, if there are no entries. */
    @Nullable
    Run create(Consumer<RunWriter> entries) {
        long id = lastId.incrementAndGet();
        Path path = directory.runFile(id);
        Seal seal = null;
        try (ChunkFileWriter file = new ChunkFileWriter(path, options.fsync())) {
            RunWriter writer = new RunWriter(file, options.keyShape());
            entries.accept(writer);
            seal = writer.isEmpty() ? null : writer.finish();
        } catch (IOException | LmdbException e) {
            String free = space().freeBytes() + " bytes free on the disk";
            throw new StoreException("Cannot write " + path + ", with " + free + ": " + e.getMessage(), e);
        } finally {
            if (seal == null) {
                directory.delete(path);
            }
        }
        return seal == null ? null : open(new Manifest.RunEntry(id, seal));
    }

    DiskSpace space() {
        return DiskSpace.of(directory.path());
    }

    /** From now on nothing is deleted, since another store may have the directory. It will remove what is left. */
    synchronized void close() {
        dispose();
        closed = true;
    }

    /** Unmapping and deleting a large file is slow, and the last reader may be on an event loop. */
    private void onUnused(Run run) {
        unused.add(run);
        if (closed || !run.isObsolete()) {
            dispose();
            return;
        }
        try {
            options.background().execute(this::dispose);
        } catch (RejectedExecutionException shuttingDown) {
            dispose();
        }
    }

    private synchronized void dispose() {
        for (Run run = unused.poll(); run != null; run = unused.poll()) {
            run.unmap();
            if (run.isObsolete() && !closed) {
                directory.delete(directory.runFile(run.name().id()));
            }
        }
    }
}
