package io.manto.benchmarks.suite;

import io.manto.benchmarks.load.Measurement;
import io.manto.benchmarks.report.Report;
import io.manto.benchmarks.server.Server;
import io.manto.benchmarks.workload.Scenario;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Manto with a 2 GB heap: ten times the rows, a restart, a kill under load, and the disk after DROP. */
public record Scale(Setup setup, Report report) {
    private static final String WRITES = "insert_plain|insert_4_indexes";
    private static final String READS = "read_key|index_(unique|common|and|range)";
    private static final Duration SETTLING = Duration.ofSeconds(10);

    public void run() throws IOException, InterruptedException {
        Map<String, List<Measurement>> columns = new LinkedHashMap<>();
        List<List<Object>> facts = new ArrayList<>();
        try (Server server = setup.manto(false, Setup.DEFAULT_SHARDS, "-Xmx2g")) {
            server.start();
            setup.warmUp(server, WRITES + '|' + READS);
            Scenario small = setup.standard(setup.rows(), Setup.SAI).only(WRITES + '|' + READS);
            columns.put(Report.format(setup.rows()) + " rows", setup.load().run(server, "small", small));
            columns.put("then at rest", readAtRest(server, "small", small));
            Setup.drop(server, "small");

            Scenario large = setup.standard(setup.rows() * 10, Setup.SAI).only(WRITES + '|' + READS);
            List<Measurement> measured = setup.load().run(server, "large", large);
            columns.put(Report.format(setup.rows() * 10) + " rows", measured);
            facts.add(List.of(
                    "slowest request, ms",
                    measured.stream()
                            .mapToDouble(Measurement::slowestMillis)
                            .max()
                            .orElse(0)));
            facts.add(List.of("resident, MB", server.residentBytes() / 1e6));
            columns.put("and at rest", readAtRest(server, "large", large));
            facts.add(List.of("tables at rest, MB", server.tableBytes() / 1e6));

            server.stop();
            facts.add(List.of("start after a clean stop, s", server.start().toMillis() / 1e3));
            columns.put("after a restart", setup.load().runAgain(server, "large", large.only(READS)));
            columns.put("warm again", readAtRest(server, "large", large));

            killUnderLoad(server, large.only("insert_4_indexes"));
            facts.add(List.of("start after a kill under load, s", server.start().toMillis() / 1e3));

            Setup.drop(server, "large");
            Thread.sleep(SETTLING.toMillis());
            facts.add(List.of("tables " + SETTLING.toSeconds() + " s after DROP, MB", server.tableBytes() / 1e6));
        }
        report.rates("Scale", columns);
        report.table("At the larger size", List.of("figure", "value"), facts);
    }

    private List<Measurement> readAtRest(Server server, String keyspace, Scenario scenario)
            throws IOException, InterruptedException {
        server.restingTableBytes();
        return setup.load().runAgain(server, keyspace, scenario.only(READS));
    }

    private void killUnderLoad(Server server, Scenario writes) throws InterruptedException, IOException {
        CompletableFuture<?> killed = CompletableFuture.runAsync(
                server::kill, CompletableFuture.delayedExecutor(SETTLING.toMillis(), TimeUnit.MILLISECONDS));
        try {
            setup.load().timedFor(SETTLING.multipliedBy(2)).runAgain(server, "large", writes.timed());
        } catch (IOException lostConnection) {
            killed.join();
            return;
        }
        throw new IOException("The load ended before the server was killed");
    }
}
