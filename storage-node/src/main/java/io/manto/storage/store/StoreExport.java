package io.manto.storage.store;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A store's durable state, for a {@link StoreImport} to copy: a manifest and the files that it names. They stay on disk
 * until this is closed, whatever the store merges meanwhile.
 */
public final class StoreExport implements AutoCloseable {
    private final StoreDirectory directory;
    private final Manifest manifest;
    private final Layers pinned;
    private final AtomicBoolean closed = new AtomicBoolean();

    StoreExport(StoreDirectory directory, Manifest manifest, Layers pinned) {
        this.directory = directory;
        this.manifest = manifest;
        this.pinned = pinned;
    }

    public byte[] manifest() {
        return manifest.encode();
    }

    /** Part of a run's file, which is shorter than {@code length} only at its end. */
    public byte[] read(long run, long position, int length) {
        Path file = directory.runFile(run);
        try (InputStream part =
                MoreFiles.asByteSource(file).slice(position, length).openStream()) {
            return part.readAllBytes();
        } catch (IOException e) {
            throw StoreException.cannot("read", file, e);
        }
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            pinned.release();
        }
    }
}
