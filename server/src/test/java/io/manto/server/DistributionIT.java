package io.manto.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.MoreCollectors;
import io.manto.server.testing.MantoProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive works wherever it is unpacked, and through a link. */
class DistributionIT {
    private static final String VERSION = System.getProperty("project.version");

    private static Path launcher;

    @BeforeAll
    static void unpack(@TempDir Path directory) throws IOException, InterruptedException {
        Path home = Files.createDirectory(directory.resolve("a path with spaces"));
        Process tar = new ProcessBuilder("tar", "-xzf", "target/manto-" + VERSION + ".tar.gz", "-C", home.toString())
                .inheritIO()
                .start();
        assertThat(tar.waitFor()).isZero();
        try (Stream<Path> folders = Files.list(home)) {
            Path script = folders.collect(MoreCollectors.onlyElement()).resolve("bin/manto");
            launcher = Files.createSymbolicLink(directory.resolve("manto"), directory.relativize(script));
        }
    }

    @Test
    void tellsItsVersionAndCommands() {
        assertThat(run(0, Map.of(), "--version")).isEqualTo("manto " + VERSION + "\n");
        assertThat(run(0, Map.of(), "--help")).contains("serve", "demo");
    }

    @Test
    void takesOptionsFromTheEnvironmentAndProperties() {
        Map<String, String> environment =
                Map.of("MANTO_CQL_PORT", "many", "MANTO_FSYNC", "overridden", "JAVA_OPTS", "-Dmanto.shards=none");
        assertThat(run(1, environment, "serve", "--fsync=true"))
                .contains("--cql-port must be", "'many'", "--shards must be", "'none'")
                .hasLineCount(2);
    }

    @Test
    void runsTheDemo() {
        assertThat(run(0, Map.of(), "demo"))
                .containsSubsequence(
                        "100,000 rows written",
                        "Refused: ",
                        "GLOBAL INDEX",
                        "(1 row)",
                        "Lisbon",
                        "(5 rows)",
                        "MATERIALIZED VIEW",
                        "(3 rows)",
                        "UPDATE",
                        "(2 rows)",
                        "DELETE",
                        "(3 rows)")
                .doesNotContain("WARN", "ERROR");
    }

    private static String run(int exitCode, Map<String, String> environment, String... arguments) {
        try (MantoProcess process = new MantoProcess(launcher, environment, List.of(arguments))) {
            assertThat(process.awaitExit()).as(process::output).isEqualTo(exitCode);
            return process.output();
        }
    }
}
