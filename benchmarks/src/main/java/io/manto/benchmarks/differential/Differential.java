package io.manto.benchmarks.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.IntMath;
import com.google.common.util.concurrent.Futures;
import io.manto.benchmarks.server.Server;
import io.manto.benchmarks.suite.Setup;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.RoundingMode;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "differential",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description =
                "Sends the same random statements to Manto and Cassandra, and fails on an unexplained difference.")
public final class Differential implements Callable<Integer> {
    private static final int SHARDS = 3;

    @Option(names = "--seed", description = "Of the first schema. Each further schema has the next seed.")
    private long seed = 1;

    @Option(names = "--statements", description = "How many to send, rounded up to whole schemas")
    private int statements = 100_000;

    @Option(names = "--per-schema", description = "Statements for each schema")
    private int perSchema = 4000;

    @Option(names = "--at-once", description = "Schemas that are tested side by side")
    private int atOnce = 4;

    @Option(names = "--verbose", description = "Print every statement, and both servers' messages")
    private boolean verbose;

    @ArgGroup(exclusive = false)
    private @Nullable Running running;

    private static final class Running {
        @Option(names = "--manto-port", required = true, description = "Of a Manto that is running on this machine")
        int mantoPort;

        @Option(names = "--cassandra-port", required = true, description = "Of a Cassandra that is running there too")
        int cassandraPort;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (running != null) {
            return compare(running.mantoPort, running.cassandraPort);
        }
        Setup setup = new Setup();
        try (Server manto = setup.manto(false, SHARDS, "-Dmanto.write-buffer-kb=256");
                Server cassandra = setup.cassandra(false)) {
            manto.start();
            cassandra.start();
            return compare(manto.endpoint().cqlPort(), cassandra.endpoint().cqlPort());
        }
    }

    private int compare(int mantoPort, int cassandraPort) {
        Tally tally = new Tally(new PrintWriter(System.out, true, UTF_8), verbose);
        ExecutorService threads = Executors.newFixedThreadPool(atOnce);
        try {
            LongStream.range(seed, seed + IntMath.divide(statements, perSchema, RoundingMode.UP))
                    .mapToObj(next -> threads.submit(() -> play(next, mantoPort, cassandraPort, tally)))
                    .toList()
                    .forEach(Futures::getUnchecked);
        } finally {
            threads.shutdownNow();
        }
        tally.summarize();
        return tally.unexplained() == 0 ? 0 : 1;
    }

    private void play(long roundSeed, int mantoPort, int cassandraPort, Tally tally) {
        String keyspace =
                "differential_" + Long.toHexString(ThreadLocalRandom.current().nextLong());
        try (Client manto = new Client(mantoPort, keyspace);
                Client cassandra = new Client(cassandraPort, keyspace);
                Client twin = new Client(cassandraPort, keyspace + "_twin")) {
            new Round(roundSeed, new Referee(manto, cassandra, twin, finding -> tally.add(roundSeed, finding)))
                    .play(perSchema);
        }
        tally.finished(roundSeed);
    }
}
