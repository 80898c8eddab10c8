package io.manto.server.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.manto.server.faults.Injector.Episode;
import io.manto.server.local.Child;
import io.manto.server.local.Layout;
import io.manto.server.local.LocalCluster;
import io.manto.server.local.LocalOptions;
import io.manto.server.testing.MantoProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * A cluster of real processes under load and faults. By default it is small, and suffers a few. With the count that
 * {@code .ci/faults} gives, each service has two instances, and each kind of fault is first done alone.
 */
class FaultIT {
    private static final int COUNT = Integer.getInteger("faults.count", 0);
    private static final boolean LONG_RUN = COUNT > 0;
    private static final long SEED = Long.getLong("faults.seed", 1);
    /** Small buffers make runs, merges and trims, so that a wiped node has to copy a snapshot. The rest starts sooner. */
    private static final String JAVA_OPTIONS =
            "-Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Dmanto.write-buffer-kb=" + (LONG_RUN ? 16 : 4)
                    + " -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote";

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    private Path directory;

    private final Switchboard switchboard = new Switchboard();
    private final History history = new History();
    private final Workload workload = new Workload(SEED, Duration.ofMillis(LONG_RUN ? 400 : 800));
    private final List<Episode> alone = new ArrayList<>();
    private final List<Episode> together = new ArrayList<>();
    private Layout layout;
    private LocalCluster cluster;
    private List<Caller> callers;

    @BeforeEach
    void layOutCluster() {
        layout = new Layout(
                LocalOptions.parse(
                        "--data-dir=" + directory,
                        "--workers=" + (LONG_RUN ? 2 : 1),
                        "--storage-nodes=" + (LONG_RUN ? 3 : 2),
                        "--java-options=" + JAVA_OPTIONS,
                        "--cql-port=0",
                        "--http-port=0",
                        "--kafka-port=0"),
                switchboard);
        cluster = new LocalCluster(layout, MantoProcess.launcher());
        callers = layout.gateways().stream()
                .map(gateway -> new Caller(gateway, history))
                .toList();
        System.out.println("Seed " + SEED + ". After a failure, the logs and the history are in " + directory);
    }

    @AfterEach
    void stopCluster() throws IOException {
        callers.forEach(Caller::close);
        cluster.kill();
        switchboard.close();
        Files.write(directory.resolve("history.txt"), Lists.transform(history.operations(), Operation::toString));
    }

    @Test
    void keepsItsPromisesThroughFaults() throws Exception {
        cluster.start();
        try (workload;
                Health health = new Health(layout, callers)) {
            workload.start(callers);
            awaitEveryAction();
            injectFaults(new Injector(cluster, directory, switchboard, health));
        }
        cluster.awaitHealthy();
        report();

        List<String> storageNodes =
                names().stream().filter(name -> name.startsWith("storage")).toList();
        List<String> violations = new Audit(callers.get(0), workload, history).run(storageNodes, switchboard);
        violations.addAll(history.violations());
        violations.addAll(workload.schemaChanges.violations());
        assertThat(violations.stream().limit(20))
                .as("the first of %d violations", violations.size())
                .isEmpty();
        assertThat(cluster.children()).allMatch(Child::isAlive);
    }

    private void injectFaults(Injector injector) throws Exception {
        Schedule schedule = new Schedule(SEED, names());
        for (Fault fault : LONG_RUN ? schedule.oneAtATime() : List.<Fault>of()) {
            alone.add(injector.inject(fault));
        }
        together.addAll(injector.run(LONG_RUN ? schedule.sideBySide(COUNT - alone.size()) : Schedule.FEW));
        awaitEveryAction();
    }

    /** A cluster that refused everything would break no promise. */
    private void awaitEveryAction() {
        long start = System.nanoTime();
        Patience.awaitNone("every action to succeed", () -> history.missingSince(start));
    }

    private void report() throws IOException {
        List<Episode> episodes =
                Stream.concat(alone.stream(), together.stream()).toList();
        Report report = new Report(history.operations(), episodes);
        System.out.printf(
                "%d faults, %d requests, %d builds%n%n%s%n",
                episodes.size(), report.operations().size(), workload.schemaChanges.builds(), report.actions());
        if (!alone.isEmpty()) {
            System.out.println("One fault at a time\n" + report.recoveries(alone));
        }
        System.out.println("Up to four faults at a time, the worst of each kind\n" + report.recoveries(together));
        Files.write(directory.resolve("faults.txt"), Lists.transform(episodes, Episode::toString));
    }

    private List<String> names() {
        return Lists.transform(cluster.children(), Child::name);
    }
}
