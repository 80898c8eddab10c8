package io.manto.benchmarks.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One Apache Cassandra node with a 4 GB heap and the newest storage settings. It needs Java 17 or 11. */
public final class CassandraServer extends Server {
    private final Path libraries;
    private final boolean synced;

    public CassandraServer(Path libraries, boolean synced) throws IOException {
        this.libraries = libraries;
        this.synced = synced;
    }

    @Override
    public String name() {
        return "Cassandra";
    }

    @Override
    ProcessBuilder command() throws IOException {
        for (String file : List.of("cassandra.yaml", "logback.xml", "jvm.options")) {
            Files.writeString(
                    directory().resolve(file),
                    Resources.toString(Resources.getResource(CassandraServer.class, file), UTF_8)
                            .replace("@DIRECTORY@", directory().toString())
                            .replace("@LIBRARIES@", libraries.toAbsolutePath().toString())
                            .replace("@CQL_PORT@", Integer.toString(endpoint().cqlPort()))
                            .replace(
                                    "@STORAGE_PORT@",
                                    Integer.toString(endpoint().httpPort()))
                            .replace("@SYNC@", synced ? "batch" : "periodic\ncommitlog_sync_period: 10000ms"));
        }
        return new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + directory().resolve("jvm.options"),
                "-cp",
                libraries.toAbsolutePath() + "/*",
                "org.apache.cassandra.service.CassandraDaemon");
    }

    @Override
    Path tableDirectory() {
        return directory().resolve("data");
    }

    /** Cassandra opens an index to queries a little after CREATE INDEX has returned. */
    @Override
    public void awaitIndexes() throws InterruptedException {
        Thread.sleep(2000);
    }
}
