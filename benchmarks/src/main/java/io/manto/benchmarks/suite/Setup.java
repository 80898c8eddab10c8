package io.manto.benchmarks.suite;

import io.manto.benchmarks.client.Interface;
import io.manto.benchmarks.client.Wire;
import io.manto.benchmarks.load.Load;
import io.manto.benchmarks.server.CassandraServer;
import io.manto.benchmarks.server.MantoCluster;
import io.manto.benchmarks.server.MantoServer;
import io.manto.benchmarks.server.Server;
import io.manto.benchmarks.workload.Scenario;
import io.manto.benchmarks.workload.Shapes;
import io.manto.benchmarks.workload.Standard;
import io.manto.benchmarks.workload.Users;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every suite shares. */
public final class Setup {
    static final String SAI = "sai";
    static final int DEFAULT_SHARDS = 2;

    private static final Path ROOT = Path.of(System.getProperty("manto.root", "."));
    private static final long WARM_UP_ROWS = 200_000;
    private static final Duration WARM_UP_READS = Duration.ofSeconds(2);

    @Option(names = "--rows", description = "Rows in each table")
    private long rows = 1_000_000;

    @Option(names = "--seconds", description = "How long each read workload runs")
    private int seconds = 5;

    @Option(names = "--in-flight", description = "Requests in flight")
    private int inFlight = 256;

    @Option(names = "--seed", description = "Chooses the rows")
    private long seed = 1;

    @Option(
            names = "--only",
            paramLabel = "REGEX",
            description = "The workloads to run. Reads need their table's insert.")
    private String only = ".*";

    @Option(names = "--manto", paramLabel = "FILE", description = "Manto's launcher")
    private Path launcher = ROOT.resolve("manto");

    @Option(names = "--cassandra", paramLabel = "DIR", description = "Cassandra's jars")
    private Path cassandra = ROOT.resolve("benchmarks/cassandra/target/dependency");

    long rows() {
        return rows;
    }

    Users users(long tableRows) {
        return new Users(seed, tableRows);
    }

    boolean wants(String workload) {
        return workload.matches(only);
    }

    Path launcher() {
        return launcher;
    }

    Load load() {
        return new Load(Interface.NATIVE, inFlight, Duration.ofSeconds(seconds));
    }

    Scenario standard(long tableRows, String indexClass) {
        return new Standard(new Users(seed, tableRows)).scenario(indexClass).only(only);
    }

    Scenario shapes(long tableRows) {
        return new Shapes(new Users(seed, tableRows)).scenario().only(only);
    }

    public Server manto(boolean synced, int shards, @Nullable String javaOptions) throws IOException {
        return new MantoServer(launcher, synced, shards, javaOptions);
    }

    Server cluster(int shards, String javaOptions) throws IOException {
        return new MantoCluster(launcher, shards, javaOptions);
    }

    public Server cassandra(boolean synced) throws IOException {
        return new CassandraServer(cassandra, synced);
    }

    /** Runs the standard workloads of these names on small tables, so that the JIT compiler has seen them. */
    void warmUp(Server server, String names) throws IOException, InterruptedException {
        load().timedFor(WARM_UP_READS)
                .run(
                        server,
                        "warm_up",
                        standard(Math.min(rows, WARM_UP_ROWS), SAI).only(names));
        drop(server, "warm_up");
    }

    static void drop(Server server, String keyspace) throws IOException {
        try (Wire wire = new Wire(server.endpoint())) {
            wire.run("DROP KEYSPACE " + keyspace);
        }
    }
}
