package io.manto.server.backup;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import com.google.common.io.MoreFiles;
import io.manto.core.error.ErrorCode;
import io.manto.storage.store.DurableFiles;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Properties;
import java.util.Set;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;

/** A backup on disk: the compressed data, and a manifest that is written last and so marks it as finished. */
record BackupDirectory(Path path) {
    private static final String FORMAT = "1";

    @FunctionalInterface
    interface Contents {
        void writeTo(OutputStream data) throws IOException;
    }

    /** Makes a backup in a directory that is new or empty, and leaves nothing in it after a failure. */
    void write(Contents contents) throws IOException {
        Files.createDirectories(path);
        if (!MoreFiles.listFiles(path).isEmpty()) {
            throw ErrorCode.INVALID.exception("%s is not empty. A backup needs a new or empty directory", path);
        }
        // The data holds the hashes of passwords.
        FileChannel file = FileChannel.open(
                data(),
                Set.of(CREATE_NEW, WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        HashingOutputStream hashing = new HashingOutputStream(Hashing.sha256(), Channels.newOutputStream(file));
        try {
            try (OutputStream data = new LZ4FrameOutputStream(hashing, LZ4FrameOutputStream.BLOCKSIZE.SIZE_1MB)) {
                contents.writeTo(data);
            }
            DurableFiles.SYNCED.sync(data());
            writeManifest(hashing.hash().toString());
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(manifest());
            Files.deleteIfExists(data());
            throw e;
        }
    }

    /** The data, once every byte of it has been checked. */
    InputStream open() throws IOException {
        if (!Files.exists(manifest())) {
            throw Files.exists(data())
                    ? ErrorCode.INVALID.exception("The backup in %s was never finished", path)
                    : ErrorCode.INVALID.exception("There is no backup in %s", path);
        }
        Properties manifest = new Properties();
        try (Reader text = Files.newBufferedReader(manifest())) {
            manifest.load(text);
        }
        if (!FORMAT.equals(manifest.getProperty("format"))) {
            throw ErrorCode.INVALID.exception(
                    "The backup in %s has format %s, and this release reads format %s",
                    path, manifest.getProperty("format"), FORMAT);
        }
        if (!Files.exists(data()) || !checksum().equals(manifest.getProperty("sha256"))) {
            throw ErrorCode.INVALID.exception("The backup is damaged: %s is missing or fails its checksum", data());
        }
        return new LZ4FrameInputStream(new BufferedInputStream(Files.newInputStream(data())));
    }

    long bytes() throws IOException {
        return Files.size(data());
    }

    private String checksum() throws IOException {
        return MoreFiles.asByteSource(data()).hash(Hashing.sha256()).toString();
    }

    private void writeManifest(String checksum) throws IOException {
        Properties manifest = new Properties();
        manifest.setProperty("format", FORMAT);
        manifest.setProperty("sha256", checksum);
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        manifest.store(text, "A backup of Manto, finished on");
        DurableFiles.SYNCED.replace(manifest(), text.toByteArray());
    }

    private Path data() {
        return path.resolve("data.lz4");
    }

    private Path manifest() {
        return path.resolve("backup.properties");
    }
}
