package io.manto.benchmarks.suite;

import io.manto.benchmarks.load.Load;
import io.manto.benchmarks.load.Measurement;
import io.manto.benchmarks.report.Report;
import io.manto.benchmarks.server.Server;
import io.manto.benchmarks.workload.Scenario;
import io.manto.benchmarks.workload.Standard;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A local cluster beside the embedded mode, both synced, on small tables. Then the cluster under overload. */
public record Clustered(Setup setup, Report report) {
    private static final long ROWS = 100_000;
    private static final String WORKLOADS = "insert_(plain|4_indexes|2_views|if_absent)|read_key|index_unique|view_key";
    private static final String ONE_AT_A_TIME = "insert_plain|read_key|index_unique|view_key";
    private static final Duration BRIEFLY = Duration.ofSeconds(2);
    /** For both sides. On few cores, nine optimizing compilers would take them for the whole run. */
    private static final String JAVA_OPTIONS = "-Xmx512m -XX:+UseSerialGC -XX:TieredStopAtLevel=1";

    public void run() throws IOException, InterruptedException {
        Results embedded;
        try (Server server = setup.manto(true, Setup.DEFAULT_SHARDS, JAVA_OPTIONS)) {
            embedded = measure(server);
        }
        try (Server server = setup.cluster(Setup.DEFAULT_SHARDS, JAVA_OPTIONS)) {
            Results cluster = measure(server);
            compare("Under load", embedded.loaded(), cluster.loaded());
            compare("One request at a time", embedded.alone(), cluster.alone());
            new Overload(server, report).run();
        }
    }

    private record Results(List<Measurement> loaded, List<Measurement> alone) {}

    private Results measure(Server server) throws IOException, InterruptedException {
        server.start();
        Scenario scenario = setup.standard(ROWS, Setup.SAI).only(WORKLOADS);
        Load brief = setup.load().timedFor(BRIEFLY);
        brief.run(server, "warm_up", scenario.only(Standard.WRITES).timed());
        Setup.drop(server, "warm_up");
        return new Results(
                setup.load().run(server, "measured", scenario),
                brief.inFlight(1)
                        .runAgain(
                                server, "measured", scenario.only(ONE_AT_A_TIME).timed()));
    }

    private void compare(String title, List<Measurement> embedded, List<Measurement> cluster) throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        for (int i = 0; i < embedded.size(); i++) {
            List<Object> row = new ArrayList<>(List.of(embedded.get(i).workload()));
            for (Measurement measured : List.of(embedded.get(i), cluster.get(i))) {
                row.addAll(List.of(measured.perSecond(), measured.medianMillis(), measured.p99Millis()));
            }
            rows.add(row);
        }
        report.table(
                title,
                List.of(
                        "workload",
                        "embedded, a second",
                        "median ms",
                        "p99 ms",
                        "cluster, a second",
                        "median ms",
                        "p99 ms"),
                rows);
    }
}
