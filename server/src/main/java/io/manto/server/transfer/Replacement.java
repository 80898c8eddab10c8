package io.manto.server.transfer;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** A file that takes its name only once it is whole and on disk. Until then, any file of that name is untouched. */
final class Replacement implements AutoCloseable {
    private final Path target;
    private final Path partial;
    private final FileChannel channel;

    Replacement(Path file) throws IOException {
        boolean exists = Files.exists(file);
        target = exists ? file.toRealPath() : file;
        partial = target.resolveSibling(".manto-" + UUID.randomUUID() + ".partial");
        channel = FileChannel.open(partial, CREATE_NEW, WRITE);
        partial.toFile().deleteOnExit();
        PosixFileAttributeView old = exists ? Files.getFileAttributeView(target, PosixFileAttributeView.class) : null;
        if (old != null) {
            Files.setPosixFilePermissions(partial, old.readAttributes().permissions());
        }
    }

    OutputStream output() {
        return Channels.newOutputStream(channel);
    }

    void commit() throws IOException {
        channel.force(true);
        Files.move(partial, target, ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        channel.close();
        Files.deleteIfExists(partial);
    }
}
