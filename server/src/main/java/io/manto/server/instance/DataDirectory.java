package io.manto.server.instance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.manto.server.config.PrivateDirectories;
import io.manto.server.config.StartupException;
import io.manto.storage.store.DurableFiles;
import java.io.IOException;
import java.io.Reader;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;

/** The directory of one process, which holds its lock. The system releases the lock however the process ends. */
final class DataDirectory implements AutoCloseable {
    private static final String LOCK = "lock";
    private static final String IDENTITY = "manto.properties";
    private static final String FORMAT = "1";

    private final Path root;
    private final FileChannel lock;

    private DataDirectory(Path root, FileChannel lock) {
        this.root = root;
        this.lock = lock;
    }

    /** Makes the directory if it is new. */
    static DataDirectory lock(Path root) {
        try {
            PrivateDirectories.create(root);
            FileChannel lock = FileChannel.open(root.resolve(LOCK), CREATE, WRITE);
            if (!tryLock(lock)) {
                lock.close();
                throw new StartupException("The data directory " + root
                        + " is in use by another Manto process. Stop that one, or choose another with --data-dir");
            }
            return new DataDirectory(root, lock);
        } catch (IOException e) {
            throw unusable(root, e);
        }
    }

    /** Why the directory cannot be locked now, if it cannot. This makes nothing. */
    static Optional<String> problem(Path root) {
        try {
            if (Files.exists(root.resolve(LOCK))) {
                lock(root).close();
            }
            return Optional.empty();
        } catch (StartupException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    Path broker() {
        return root.resolve("kafka");
    }

    Path shards() {
        return root.resolve("shards");
    }

    /** Empty if the directory is new. */
    Optional<Identity> identity() {
        Path file = root.resolve(IDENTITY);
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try (Reader reader = Files.newBufferedReader(file)) {
            Properties stored = new Properties();
            stored.load(reader);
            if (!FORMAT.equals(stored.getProperty("format"))) {
                throw new StartupException("The data directory %s has format %s, and this version of Manto reads %s"
                        .formatted(root, stored.getProperty("format"), FORMAT));
            }
            return Optional.of(new Identity(
                    UUID.fromString(stored.getProperty("log", "")),
                    Boolean.parseBoolean(stored.getProperty("embedded")),
                    UUID.fromString(stored.getProperty("node", ""))));
        } catch (IOException | IllegalArgumentException e) {
            throw new StartupException("Cannot read " + file + ": " + e.getMessage(), e);
        }
    }

    void remember(Identity identity) {
        String text = "format=%s\nlog=%s\nembedded=%s\nnode=%s\n"
                .formatted(FORMAT, identity.log(), identity.embedded(), identity.node());
        try {
            DurableFiles.SYNCED.replace(root.resolve(IDENTITY), text.getBytes(UTF_8));
        } catch (IOException e) {
            throw unusable(root, e);
        }
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            throw unusable(root, e);
        }
    }

    private static boolean tryLock(FileChannel file) throws IOException {
        try {
            return file.tryLock() != null;
        } catch (OverlappingFileLockException e) {
            return false;
        }
    }

    private static StartupException unusable(Path root, IOException cause) {
        String reason = Files.isRegularFile(root) ? "it is a file" : cause.toString();
        return new StartupException("Cannot use " + root + " as the data directory: " + reason, cause);
    }

    /** {@code node} names whichever process runs on the directory. */
    record Identity(UUID log, boolean embedded, UUID node) {}
}
