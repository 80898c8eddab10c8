package io.manto.server.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupDirectoryTest {
    private static final byte[] DATA = {1, 2, 3};

    @TempDir
    Path path;

    private BackupDirectory directory;

    @BeforeEach
    void write() throws IOException {
        directory = new BackupDirectory(path);
        directory.write(data -> data.write(DATA));
    }

    @Test
    void aBackupIsPrivateAndIsNeverWrittenOver() throws IOException {
        assertThatThrownBy(() -> directory.write(data -> {})).hasMessageContaining("is not empty");
        try (InputStream data = directory.open()) {
            assertThat(data).hasBinaryContent(DATA);
        }
        assertThat(Files.getPosixFilePermissions(path.resolve("data.lz4")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void oneThatIsDamagedUnfinishedOrOfALaterFormatIsRefused() throws IOException {
        byte[] bytes = Files.readAllBytes(path.resolve("data.lz4"));
        bytes[bytes.length / 2] ^= 1;
        Files.write(path.resolve("data.lz4"), bytes);
        assertThatThrownBy(directory::open).hasMessageContaining("fails its checksum");
        Files.writeString(path.resolve("backup.properties"), "format=2");
        assertThatThrownBy(directory::open).hasMessageContaining("has format 2");
        Files.delete(path.resolve("backup.properties"));
        assertThatThrownBy(directory::open).hasMessageContaining("never finished");
    }

    @Test
    void aFailureLeavesNothingBehind() {
        Path other = path.resolve("other");
        assertThatThrownBy(() -> new BackupDirectory(other).write(data -> {
                    data.write(DATA);
                    throw new IOException("No space left on device");
                }))
                .hasMessageContaining("No space");
        assertThat(other).isEmptyDirectory();
    }
}
