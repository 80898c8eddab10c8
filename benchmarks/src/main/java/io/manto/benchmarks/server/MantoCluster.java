package io.manto.benchmarks.server;

import java.io.IOException;
import java.nio.file.Path;

/** {@code manto cluster} at its smallest with two copies of each shard: nine processes, three of them brokers. */
public final class MantoCluster extends Server {
    private final Path launcher;
    private final int shards;
    private final String javaOptions;

    public MantoCluster(Path launcher, int shards, String javaOptions) throws IOException {
        this.launcher = launcher;
        this.shards = shards;
        this.javaOptions = javaOptions;
    }

    @Override
    public String name() {
        return "Cluster";
    }

    @Override
    ProcessBuilder command() {
        return new ProcessBuilder(
                launcher.toString(),
                "cluster",
                "--data-dir=" + tableDirectory(),
                "--cql-port=" + endpoint().cqlPort(),
                "--http-port=" + endpoint().httpPort(),
                "--kafka-port=0",
                "--gateways=1",
                "--storage-nodes=2",
                "--shards=" + shards,
                "--java-options=" + javaOptions);
    }

    /** The gateway answers from its own tables before the other services are there. */
    @Override
    boolean answers() throws IOException {
        return output().contains("The cluster is ready");
    }

    @Override
    Path tableDirectory() {
        return directory().resolve("data");
    }
}
