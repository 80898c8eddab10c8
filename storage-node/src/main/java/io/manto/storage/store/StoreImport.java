package io.manto.storage.store;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Puts together a copy of a {@link StoreExport}, beside the directory that it is to replace. That one is left as it is
 * until every byte of the copy has been checked and synced. For one thread at a time.
 */
public final class StoreImport implements AutoCloseable {
    private final StoreDirectory target;
    private final StoreDirectory draft;
    private final Manifest manifest;
    private int finishedRuns;
    private long position;
    private long copiedBytes;

    /** The bytes of a run's file, from a position on. */
    public record Part(long run, long position) {}

    public StoreImport(Path directory, byte[] manifest, boolean fsync) {
        this.target = new StoreDirectory(directory, new DurableFiles(fsync));
        this.draft = target.incoming();
        this.manifest = Manifest.decode(manifest, draft.manifestFile());
        draft.erase();
        draft.create();
    }

    /** Empty once the copy is complete. */
    public Optional<Part> missing() {
        return manifest.runs().stream().skip(finishedRuns).findFirst().map(run -> new Part(run.id(), position));
    }

    /** Takes the first bytes of what is {@link #missing}. */
    public void append(byte[] bytes) {
        Manifest.RunEntry run = manifest.runs().get(finishedRuns);
        Path file = draft.runFile(run.id());
        try {
            Files.write(file, bytes, CREATE, APPEND);
            position += bytes.length;
            copiedBytes += bytes.length;
            if (position >= run.seal().fileBytes() || bytes.length == 0) {
                verify(file, run.seal());
                draft.files().sync(file);
                finishedRuns++;
                position = 0;
            }
        } catch (IOException e) {
            throw StoreException.cannot("write", file, e);
        }
    }

    public long copiedBytes() {
        return copiedBytes;
    }

    public long totalBytes() {
        return manifest.runs().stream().mapToLong(run -> run.seal().fileBytes()).sum();
    }

    /** Makes the complete copy the directory's store. No store may have the directory open. */
    public void install() {
        draft.replaceManifest(manifest);
        target.replaceWith(draft);
    }

    /** Removes what has not been installed. */
    @Override
    public void close() {
        draft.erase();
    }

    private static void verify(Path path, Seal seal) {
        try (ChunkFile file = ChunkFile.open(path, seal)) {
            for (int chunk = 0; chunk < file.size(); chunk++) {
                file.read(chunk);
            }
        }
    }
}
