package io.manto.benchmarks.suite;

import io.manto.benchmarks.ingest.Dataset;
import io.manto.benchmarks.ingest.Way;
import io.manto.benchmarks.ingest.Ways;
import io.manto.benchmarks.report.Report;
import io.manto.benchmarks.server.Server;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Every way of getting rows in and out, against Manto with a 1 GB heap and synced writes. */
public record Ingest(Setup setup, Report report) {
    private static final long WARM_UP_ROWS = 100_000;
    private static final long SAMPLE_MILLIS = 20;

    public void run() throws IOException, InterruptedException {
        try (Server server = setup.manto(true, Setup.DEFAULT_SHARDS, "-Xmx1g")) {
            server.start();
            measureAll(server, "warm_up", WARM_UP_ROWS);
            report.table(
                    "In and out, " + Report.format(setup.rows()) + " rows",
                    List.of("way", "rows per second", "server CPU, µs per row", "server's peak memory, MB"),
                    measureAll(server, "measured", setup.rows()));
        }
    }

    private List<List<Object>> measureAll(Server server, String keyspace, long rows)
            throws IOException, InterruptedException {
        List<List<Object>> results = new ArrayList<>();
        try (Dataset data = new Dataset(setup.users(rows));
                Ways ways = new Ways(server.endpoint(), setup.launcher(), keyspace, data)) {
            for (Way way : ways.all()) {
                if (setup.wants(way.name())) {
                    way.prepare().run();
                    results.add(measure(server, way, rows));
                    way.check().run();
                }
            }
        }
        return results;
    }

    private static List<Object> measure(Server server, Way way, long rows) throws IOException, InterruptedException {
        Duration cpuBefore = server.cpu();
        FutureTask<Long> nanos = new FutureTask<>(() -> {
            long start = System.nanoTime();
            way.timed().run();
            return System.nanoTime() - start;
        });
        new Thread(nanos, way.name()).start();
        long peakBytes = 0;
        do {
            Thread.sleep(SAMPLE_MILLIS);
            peakBytes = Math.max(peakBytes, server.residentBytes());
        } while (!nanos.isDone());
        try {
            double cpuMicros = server.cpu().minus(cpuBefore).toNanos() / 1e3;
            return List.of(way.name(), rows * 1e9 / nanos.get(), cpuMicros / rows, peakBytes / 1e6);
        } catch (ExecutionException e) {
            throw new IOException(way.name() + " failed", e.getCause());
        }
    }
}
