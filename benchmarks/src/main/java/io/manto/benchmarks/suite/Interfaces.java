package io.manto.benchmarks.suite;

import io.manto.benchmarks.client.Interface;
import io.manto.benchmarks.load.Load;
import io.manto.benchmarks.load.Measurement;
import io.manto.benchmarks.report.Report;
import io.manto.benchmarks.server.Server;
import io.manto.benchmarks.workload.Scenario;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The same statements through each interface, not synced. */
public record Interfaces(Setup setup, Report report) {
    private static final String LOADS = "insert_plain|insert_4_indexes";
    private static final String MEASURED = "insert_plain|read_key|index_common";
    private static final List<Interface> OF_CASSANDRA =
            List.of(Interface.NATIVE, Interface.NATIVE_UNPREPARED, Interface.JAVA_DRIVER);

    /** For each workload. Both ends have an interface's code to compile, on cores that the load keeps busy. */
    private static final Duration WARM_UP = Duration.ofSeconds(6);

    public void run() throws IOException, InterruptedException {
        Map<String, List<Measurement>> columns = new LinkedHashMap<>();
        try (Server manto = setup.manto(false, Setup.DEFAULT_SHARDS, null)) {
            measure(manto, List.of(Interface.values()), columns);
        }
        try (Server cassandra = setup.cassandra(false)) {
            measure(cassandra, OF_CASSANDRA, columns);
        }
        report.rates("Interfaces", columns);
    }

    private void measure(Server server, List<Interface> interfaces, Map<String, List<Measurement>> columns)
            throws IOException, InterruptedException {
        server.start();
        Scenario scenario = setup.standard(setup.rows(), Setup.SAI);
        setup.load().run(server, "measured", scenario.only(LOADS));
        Scenario timed = scenario.only(MEASURED).timed();
        for (Interface through : interfaces) {
            Load load = setup.load().through(through);
            load.timedFor(WARM_UP).runAgain(server, "measured", timed);
            columns.put(server.name() + ' ' + through, load.runAgain(server, "measured", timed));
        }
    }
}
