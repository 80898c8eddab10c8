package io.manto.server.config;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Makes the directories that hold rows and the hashes of passwords. */
public final class PrivateDirectories {
    private PrivateDirectories() {}

    /** A new one is for its owner alone. One that exists keeps the permissions that it was given. */
    public static void create(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            Files.createDirectories(directory);
            Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
        }
    }
}
