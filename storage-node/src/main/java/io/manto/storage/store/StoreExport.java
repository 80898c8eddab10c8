package io.manto.storage.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A store's durable state, for a backup or a new replica: a manifest and the files that it names. They stay on disk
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

    /**
     * Makes a store of a directory into which an export's {@link #files} were copied under their own names. Every chunk
     * is checked and every file synced first. Until this returns, the directory is refused as a store.
     */
    public static void install(Path directory, byte[] manifest) {
        StoreDirectory target = new StoreDirectory(directory, true);
        Manifest decoded = Manifest.decode(manifest, target.manifestFile());
        for (Manifest.RunEntry run : decoded.runs()) {
            Path path = target.runFile(run.id());
            try (ChunkFile file = ChunkFile.open(path, run.seal())) {
                for (int chunk = 0; chunk < file.size(); chunk++) {
                    file.read(chunk);
                }
                target.sync(path);
            } catch (IOException e) {
                throw StoreException.cannot("sync", path, e);
            }
        }
        target.replaceManifest(decoded);
    }

    public Optional<Checkpoint> checkpoint() {
        return Optional.ofNullable(manifest.checkpoint());
    }

    public byte[] manifest() {
        return manifest.encode();
    }

    public List<Path> files() {
        return manifest.runs().stream().map(run -> directory.runFile(run.id())).toList();
    }

    /** Makes a verified store of a new or empty directory. */
    public void copyTo(Path target) {
        try {
            Files.createDirectories(target);
            for (Path file : files()) {
                Files.copy(file, target.resolve(file.getFileName()));
            }
        } catch (IOException e) {
            throw StoreException.cannot("copy a store to", target, e);
        }
        install(target, manifest());
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            pinned.release();
        }
    }
}
