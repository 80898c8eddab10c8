package io.manto.storage.store;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.READ;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Changes to files that survive the loss of a process, and with {@code fsync} the loss of power. */
public record DurableFiles(boolean fsync) {
    public static final DurableFiles SYNCED = new DurableFiles(true);

    /**
     * A crash leaves the old contents or the new. The names of the files beside it reach the disk first, so the new
     * contents may refer to any whose own contents have been synced.
     */
    public void replace(Path file, byte[] contents) throws IOException {
        Path draft = file.resolveSibling(file.getFileName() + ".new");
        try {
            Files.write(draft, contents);
            sync(draft);
            syncName(draft);
            rename(draft, file);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    public void sync(Path file) throws IOException {
        if (fsync) {
            try (FileChannel channel = FileChannel.open(file, READ)) {
                channel.force(true);
            }
        }
    }

    void rename(Path from, Path to) throws IOException {
        Files.move(from, to, ATOMIC_MOVE);
        syncName(to);
    }

    /** A file's name is part of its directory. */
    void syncName(Path file) throws IOException {
        sync(file.toAbsolutePath().resolveSibling("."));
    }
}
