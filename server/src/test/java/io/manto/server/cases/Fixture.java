package io.manto.server.cases;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import io.manto.server.testing.MantoProcess;
import io.manto.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What one release has stored, and the scripts that wrote it and check it. See {@code fixtures/README.md}. */
record Fixture(Path path) {
    static final Path ALL = Path.of("src/test/resources/fixtures");
    static final String ADMIN = "admin";
    static final String READER = "reader";

    private static final Path PASSWORD = ALL.resolve("password");

    static TestServer start(Path dataDirectory, int shards) {
        return TestServer.start(dataDirectory, "--shards=" + shards, "--admin-password-file=" + PASSWORD);
    }

    static CqlSession connect(TestServer server, String role) throws IOException {
        return server.sessions()
                .withAuthCredentials(role, Files.readString(PASSWORD).strip())
                .build();
    }

    /** Runs {@code manto backup} or {@code manto restore}, and returns what it has printed. */
    static String manto(String command, Path backup, TestServer server, String role, int exitCode) {
        try (MantoProcess process = MantoProcess.start(List.of(
                command,
                backup.toString(),
                "--url=http://127.0.0.1:" + server.httpPort(),
                "--user=" + role,
                "--password-file=" + PASSWORD))) {
            assertThat(process.awaitExit()).as(process::output).isEqualTo(exitCode);
            return process.output();
        }
    }

    Path backup() {
        return path.resolve("backup");
    }

    void run(String script, CqlSession session) throws IOException {
        assertThat(new ScriptRun(session, "fixture").run(Script.read(path.resolve(script))))
                .isEmpty();
    }

    void pack(Path dataDirectory) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(archive(), Map.of("create", true))) {
            copy(dataDirectory, zip.getPath("/"));
        }
    }

    void unpack(Path dataDirectory) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(archive())) {
            copy(zip.getPath("/"), dataDirectory);
        }
    }

    private Path archive() {
        return path.resolve("data.zip");
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> tree = Files.walk(from)) {
            for (Path file : tree.toList()) {
                Path target = to.resolve(from.relativize(file).toString());
                if (Files.isDirectory(file)) {
                    Files.createDirectories(target);
                } else {
                    Files.copy(file, target);
                }
            }
        }
    }
}
