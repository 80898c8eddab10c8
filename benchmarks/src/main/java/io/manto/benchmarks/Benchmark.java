package io.manto.benchmarks;

import io.manto.benchmarks.differential.Differential;
import io.manto.benchmarks.report.Report;
import io.manto.benchmarks.suite.Clustered;
import io.manto.benchmarks.suite.Comparison;
import io.manto.benchmarks.suite.Ingest;
import io.manto.benchmarks.suite.Interfaces;
import io.manto.benchmarks.suite.MantoAlone;
import io.manto.benchmarks.suite.Scale;
import io.manto.benchmarks.suite.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "benchmarks/run",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        subcommands = Differential.class,
        description =
                "Starts Manto and Cassandra in turn, runs the same checked workloads, and writes tables and a chart.")
public final class Benchmark implements Callable<Integer> {
    @Parameters(paramLabel = "SUITE", description = "Any of: ${COMPLETION-CANDIDATES}")
    private List<Suite> suites = List.of(Suite.COMPARE, Suite.SYNCED);

    @Option(names = "--output", paramLabel = "DIR", description = "Where the results go")
    private Path output = Path.of("benchmark-results");

    @Mixin
    private final Setup setup = new Setup();

    private enum Suite {
        COMPARE,
        SYNCED,
        INTERFACES,
        SHAPES,
        SHARDS,
        CLUSTER,
        INGEST,
        SCALE
    }

    public static void main(String[] arguments) {
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly)));
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Files.createDirectories(output);
        for (Suite suite : suites) {
            Report report = new Report(output, suite.name().toLowerCase(Locale.ROOT));
            switch (suite) {
                case COMPARE -> new Comparison(setup, report).unsynced();
                case SYNCED -> new Comparison(setup, report).synced();
                case INTERFACES -> new Interfaces(setup, report).run();
                case SHAPES -> new MantoAlone(setup, report).shapes();
                case SHARDS -> new MantoAlone(setup, report).shards();
                case CLUSTER -> new Clustered(setup, report).run();
                case INGEST -> new Ingest(setup, report).run();
                case SCALE -> new Scale(setup, report).run();
            }
        }
        return 0;
    }
}
