package io.manto.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import io.manto.server.config.Ports;
import io.manto.server.testing.MantoProcess;
import io.manto.server.testing.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the server starts and stops, and how it declines to. */
class StartupIT {
    @TempDir
    Path directory;

    @Test
    void printsAFewLinesAndStopsQuietly() throws Exception {
        try (TestServer server = TestServer.start(directory)) {
            assertThat(server.get("/q/health/ready").statusCode()).isEqualTo(200);
            assertThat(server.get("/q/metrics").body()).contains("jvm_memory_used_bytes");
            String greeting = server.process().output();
            assertThat(greeting)
                    .contains("127.0.0.1:" + server.cqlPort(), directory.toString())
                    .hasLineCount(8);

            server.process().stop();
            assertThat(server.process().output()).isEqualTo(greeting);
        }
    }

    @Test
    void leavesARunningServerAlone() throws Exception {
        try (TestServer first = TestServer.start(directory.resolve("first"))) {
            assertThat(TestServer.refusal(directory.resolve("first")))
                    .contains("is in use by another Manto process")
                    .hasLineCount(1);
            assertThat(TestServer.refusal(directory.resolve("second"), "--kafka=" + first.kafkaAddress()))
                    .contains("is embedded in another Manto process")
                    .hasLineCount(1);
            assertThat(first.get("/q/health/ready").statusCode()).isEqualTo(200);
        }
    }

    @Test
    void namesEveryBusyPortAndMakesNoDirectory() throws IOException {
        Path data = directory.resolve("data");
        try (ServerSocket cql = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                ServerSocket http = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                MantoProcess process = MantoProcess.start(List.of(
                        "serve",
                        "--data-dir=" + data,
                        "--cql-port=" + cql.getLocalPort(),
                        "--http-port=" + http.getLocalPort(),
                        "--kafka-port=0"))) {
            assertThat(process.awaitExit()).isEqualTo(1);
            assertThat(process.output()).contains("--cql-port", "--http-port").hasLineCount(2);
        }
        assertThat(data).doesNotExist();
    }

    @Test
    void refusesAnyLogButItsOwn() throws IOException {
        Path data = stoppedInstance("data");
        Path other = stoppedInstance("other");
        Map<Path, String> shards = fingerprint(data.resolve("shards"));

        assertThat(TestServer.refusal(data, "--shards=3")).contains("has 2 shards, not 3");
        assertThat(TestServer.refusal(data, "--kafka=127.0.0.1:" + Ports.free()))
                .contains("leave out --kafka");

        Path saved = Files.move(data.resolve("kafka"), directory.resolve("saved"));
        assertThat(TestServer.refusal(data)).contains("that is missing from");
        assertThat(data.resolve("kafka")).doesNotExist();

        Files.move(other.resolve("kafka"), data.resolve("kafka"));
        assertThat(TestServer.refusal(data))
                .contains("is not the one that this data directory belongs to")
                .hasLineCount(1);
        assertThat(fingerprint(data.resolve("shards"))).isEqualTo(shards);

        MoreFiles.deleteRecursively(data.resolve("kafka"));
        Files.move(saved, data.resolve("kafka"));
        TestServer.start(data).close();
    }

    private Path stoppedInstance(String name) {
        Path data = directory.resolve(name);
        try (TestServer server = TestServer.start(data)) {
            server.process().stop();
        }
        return data;
    }

    private static Map<Path, String> fingerprint(Path root) throws IOException {
        Map<Path, String> files = new TreeMap<>();
        try (Stream<Path> tree = Files.exists(root) ? Files.walk(root) : Stream.of()) {
            for (Path file : tree.toList()) {
                files.put(file, Files.size(file) + " " + Files.getLastModifiedTime(file));
            }
        }
        return files;
    }
}
