package io.manto.benchmarks.suite;

import io.manto.benchmarks.load.Measurement;
import io.manto.benchmarks.report.Report;
import io.manto.benchmarks.server.Server;
import io.manto.benchmarks.workload.Scenario;
import io.manto.benchmarks.workload.Standard;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Manto against Cassandra, at equal durability. */
public record Comparison(Setup setup, Report report) {
    /** Cassandra's legacy index answers these too, and it is credited with the faster of its two kinds. */
    private static final String FOR_LEGACY_INDEXES =
            "insert_4_indexes|insert_wide|update_indexed|index_(unique|common|and|in_partition)";

    private static final String FOR_LATENCY = "insert_plain|read_key";

    private record Figures(List<Measurement> standard, List<Measurement> alone, Cost cost) {}

    private record Cost(Duration start, long residentBytes, long busyTableBytes, long restingTableBytes) {}

    /** Neither server waits for the disk: {@code --fsync false}, and Cassandra's default of {@code periodic}. */
    public void unsynced() throws IOException, InterruptedException {
        Figures manto;
        try (Server server = setup.manto(false, Setup.DEFAULT_SHARDS, null)) {
            manto = measure(server);
        }
        try (Server server = setup.cassandra(false)) {
            Figures cassandra = measure(server);
            sideBySide(
                    "Standard workloads",
                    manto.standard(),
                    withLegacyIndexes(server, setup.rows(), ".*", cassandra.standard()));
            sideBySide("One request in flight", manto.alone(), cassandra.alone());
            report.table(
                    "Cost",
                    List.of("server", "first start, s", "resident, MB", "tables at once, MB", "tables at rest, MB"),
                    List.of(costRow("Manto", manto.cost()), costRow("Cassandra", cassandra.cost())));
        }
    }

    /** Both wait for the disk: Manto's default, and Cassandra's {@code batch}. The tables are two fifths the size. */
    public void synced() throws IOException, InterruptedException {
        long rows = Math.max(100_000, setup.rows() / 1000 * 400);
        List<Measurement> manto;
        try (Server server = setup.manto(true, Setup.DEFAULT_SHARDS, null)) {
            manto = measureWrites(server, rows);
        }
        try (Server server = setup.cassandra(true)) {
            sideBySide(
                    "Synced writes",
                    manto,
                    withLegacyIndexes(server, rows, Standard.WRITES, measureWrites(server, rows)));
        }
    }

    private List<Measurement> measureWrites(Server server, long rows) throws IOException, InterruptedException {
        server.start();
        setup.warmUp(server, Standard.WRITES);
        return setup.load()
                .run(server, "measured", setup.standard(rows, Setup.SAI).only(Standard.WRITES));
    }

    private Figures measure(Server server) throws IOException, InterruptedException {
        Duration start = server.start();
        setup.warmUp(server, ".*");
        Scenario scenario = setup.standard(setup.rows(), Setup.SAI);
        List<Measurement> standard = setup.load().run(server, "measured", scenario);
        Cost cost = new Cost(start, server.residentBytes(), server.tableBytes(), server.restingTableBytes());
        List<Measurement> alone = setup.load()
                .inFlight(1)
                .runAgain(server, "measured", scenario.only(FOR_LATENCY).timed());
        return new Figures(standard, alone, cost);
    }

    private List<Measurement> withLegacyIndexes(Server cassandra, long rows, String names, List<Measurement> withSai)
            throws IOException, InterruptedException {
        Setup.drop(cassandra, "measured");
        Scenario scenario = setup.standard(rows, "legacy_local_table")
                .only(FOR_LEGACY_INDEXES)
                .only(names);
        Map<String, Measurement> best = new LinkedHashMap<>();
        withSai.forEach(measured -> best.put(measured.workload(), measured));
        for (Measurement legacy : setup.load().run(cassandra, "legacy", scenario)) {
            best.merge(legacy.workload(), legacy, (one, other) -> one.perSecond() >= other.perSecond() ? one : other);
        }
        return List.copyOf(best.values());
    }

    private void sideBySide(String title, List<Measurement> manto, List<Measurement> cassandra) throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        Map<String, Double> ratios = new LinkedHashMap<>();
        for (int i = 0; i < manto.size(); i++) {
            Measurement ours = manto.get(i);
            Measurement theirs = cassandra.get(i);
            double ratio = ours.perSecond() / theirs.perSecond();
            ratios.put(ours.workload(), ratio);
            rows.add(List.of(
                    ours.workload(),
                    ours.perSecond(),
                    theirs.perSecond(),
                    ratio,
                    ours.medianMillis(),
                    theirs.medianMillis(),
                    ours.p99Millis(),
                    theirs.p99Millis()));
        }
        double mean = Math.exp(
                ratios.values().stream().mapToDouble(Math::log).average().orElse(0));
        rows.add(List.of("geometric mean", "", "", mean, "", "", "", ""));
        report.table(
                title,
                List.of(
                        "workload",
                        "Manto, /s",
                        "Cassandra, /s",
                        "ratio",
                        "Manto p50, ms",
                        "Cassandra p50",
                        "Manto p99, ms",
                        "Cassandra p99"),
                rows);
        report.chart(title, ratios);
    }

    private static List<Object> costRow(String server, Cost cost) {
        return List.of(
                server,
                cost.start().toMillis() / 1e3,
                cost.residentBytes() / 1e6,
                cost.busyTableBytes() / 1e6,
                cost.restingTableBytes() / 1e6);
    }
}
