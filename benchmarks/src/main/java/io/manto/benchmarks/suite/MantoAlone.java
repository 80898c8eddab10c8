package io.manto.benchmarks.suite;

import io.manto.benchmarks.load.Measurement;
import io.manto.benchmarks.report.Report;
import io.manto.benchmarks.server.Server;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Manto against itself, not synced. */
public record MantoAlone(Setup setup, Report report) {
    /** Every other shape of statement, on a tenth of the rows and on all. */
    public void shapes() throws IOException, InterruptedException {
        Map<String, List<Measurement>> columns = new LinkedHashMap<>();
        try (Server server = setup.manto(false, Setup.DEFAULT_SHARDS, null)) {
            server.start();
            setup.warmUp(server, ".*");
            for (long rows : new TreeSet<>(List.of(Math.max(100_000, setup.rows() / 10), setup.rows()))) {
                columns.put(Report.format(rows) + " rows", setup.load().run(server, "measured", setup.shapes(rows)));
                Setup.drop(server, "measured");
            }
        }
        report.rates("Other statements", columns);
    }

    public void shards() throws IOException, InterruptedException {
        Map<String, List<Measurement>> columns = new LinkedHashMap<>();
        for (int shards : List.of(Setup.DEFAULT_SHARDS, 16)) {
            try (Server server = setup.manto(false, shards, null)) {
                server.start();
                setup.warmUp(server, ".*");
                columns.put(
                        shards + " shards",
                        setup.load().run(server, "measured", setup.standard(setup.rows(), Setup.SAI)));
            }
        }
        report.rates("Shards", columns);
    }
}
