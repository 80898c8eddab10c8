package io.manto.server.shell.prompt;

import io.manto.server.shell.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Set;
import org.jline.reader.impl.history.DefaultHistory;

/** A history with no passwords, in a file that only its owner can read. */
final class PrivateHistory extends DefaultHistory {
    /** Returns the file, which exists by then. */
    static Path create(Path file) throws IOException {
        Files.newByteChannel(
                        file,
                        Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND),
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
                .close();
        return file;
    }

    @Override
    public void add(Instant time, String line) {
        if (!Statement.mayHoldPassword(line)) {
            super.add(time, line);
        }
    }
}
