package io.manto.benchmarks.load;

import io.manto.benchmarks.client.Connection;
import io.manto.benchmarks.client.Interface;
import io.manto.benchmarks.client.Wire;
import io.manto.benchmarks.server.Server;
import io.manto.benchmarks.workload.Scenario;
import io.manto.benchmarks.workload.Workload;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

/** How a server is driven: each reply is checked, and its slot then carries the next request. */
public record Load(Interface through, int inFlight, Duration timedFor) {
    private static final int CONNECTIONS = 2;

    public Load through(Interface other) {
        return new Load(other, inFlight, timedFor);
    }

    public Load inFlight(int requests) {
        return new Load(through, requests, timedFor);
    }

    public Load timedFor(Duration time) {
        return new Load(through, inFlight, time);
    }

    /** Creates the keyspace and its tables, and runs every workload. */
    public List<Measurement> run(Server server, String keyspace, Scenario scenario)
            throws IOException, InterruptedException {
        try (Wire wire = new Wire(server.endpoint())) {
            wire.run("CREATE KEYSPACE " + keyspace
                    + " WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
            wire.run("USE " + keyspace);
            for (String statement : scenario.schema()) {
                wire.run(statement);
            }
        }
        server.awaitIndexes();
        return runAgain(server, keyspace, scenario);
    }

    /** Runs every workload on the tables as they are. */
    public List<Measurement> runAgain(Server server, String keyspace, Scenario scenario)
            throws IOException, InterruptedException {
        List<Measurement> measurements = new ArrayList<>();
        for (Workload workload : scenario.workloads()) {
            Measurement measured = measure(server, keyspace, workload);
            System.err.printf(
                    Locale.ROOT,
                    "%-10s %-10s %-18s %-24s %,10.0f/s  p99 %6.1f ms  %6.1f µs of CPU%n",
                    server.name(),
                    keyspace,
                    through,
                    workload.name(),
                    measured.perSecond(),
                    measured.p99Millis(),
                    measured.serverCpuMicros());
            measurements.add(measured);
        }
        return measurements;
    }

    private Measurement measure(Server server, String keyspace, Workload workload)
            throws IOException, InterruptedException {
        List<Future<LongStream>> background =
                workload.alongside() == null ? List.of() : start(server, keyspace, workload.alongside());
        List<Future<LongStream>> clients = start(server, keyspace, workload);
        Duration cpuBefore = server.cpu();
        long start = System.nanoTime();
        long[] latencies = finish(clients);
        if (workload.then() != null) {
            finish(start(server, keyspace, workload.then()));
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        double cpuMicros = server.cpu().minus(cpuBefore).toNanos() / 1e3;
        finish(background);
        Arrays.sort(latencies);
        long count = latencies.length * workload.rowsEach();
        return new Measurement(
                workload.name(),
                count / seconds,
                latencies[latencies.length / 2] / 1e6,
                latencies[(int) (latencies.length * 0.99)] / 1e6,
                latencies[latencies.length - 1] / 1e6,
                cpuMicros / count);
    }

    /** Connects and prepares, which is not timed, and then starts the clients. */
    private List<Future<LongStream>> start(Server server, String keyspace, Workload workload) throws IOException {
        int connections = Math.min(CONNECTIONS, inFlight);
        AtomicLong next = new AtomicLong();
        List<FutureTask<LongStream>> clients = new ArrayList<>();
        for (int i = 0; i < connections; i++) {
            Connection connection = through.connect(server.endpoint(), keyspace);
            clients.add(new FutureTask<>(new ClosedLoop(connection, workload, next, inFlight / connections, timedFor)));
        }
        clients.forEach(client -> new Thread(client, "load").start());
        return List.copyOf(clients);
    }

    private static long[] finish(List<Future<LongStream>> clients) throws IOException, InterruptedException {
        LongStream latencies = LongStream.empty();
        for (Future<LongStream> client : clients) {
            try {
                latencies = LongStream.concat(latencies, client.get());
            } catch (ExecutionException e) {
                throw new IOException(String.valueOf(e.getCause()), e);
            }
        }
        return latencies.toArray();
    }
}
