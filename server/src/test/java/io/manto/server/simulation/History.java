package io.manto.server.simulation;

import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import io.manto.log.testing.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/** One seed's run: storms of operations and faults, each followed by a calm in which everything is verified. */
final class History {
    private static final int STORMS = 2;
    private static final int OPERATIONS = 300;
    private static final int MOST_RUNNING = 24;

    /** Longer than a short TTL, a late append and a clock's error together. */
    private static final long CALM_MILLIS = 15_000;

    private final Simulation simulation;
    private final Cluster cluster;
    private final Random random;

    /** How often each takes a step. */
    private final Multiset<Workload> workloads = LinkedHashMultiset.create();

    private final List<CompletableFuture<?>> running = new ArrayList<>();

    History(Simulation simulation, Cluster cluster) {
        this.simulation = simulation;
        this.cluster = cluster;
        random = simulation.random();
        Items modelled = new Items("items", ItemView.of("items"), cluster);
        Items unmodelled = new Items("drafts", ItemView.of("drafts"), cluster);
        Items viewless = new Items("notes", List.of(), cluster);
        workloads.add(modelled, 2);
        workloads.add(unmodelled, 1);
        workloads.add(new TimestampedWrites(modelled, cluster), 14);
        workloads.add(new OrderedWrites(unmodelled, cluster), 8);
        workloads.add(viewless, 1);
        workloads.add(new OrderedWrites(viewless, cluster), 3);
        workloads.add(new Alterations(viewless, cluster), 3);
        workloads.add(new Alterations(unmodelled, cluster), 1);
        workloads.add(new Registers(cluster), 5);
        workloads.add(new Counters(cluster), 1);
        workloads.add(new Turns(cluster), 2);
    }

    void run() {
        cluster.client()
                .run("CREATE KEYSPACE sim WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
        workloads.elementSet().forEach(Workload::create);
        for (int storm = 0; storm < STORMS; storm++) {
            storm();
            cluster.heal();
            simulation.runUntil(() -> stillRunning() == 0);
            simulation.runFor(CALM_MILLIS);
            workloads.elementSet().forEach(Workload::verify);
        }
    }

    private void storm() {
        int answered = cluster.client().answered();
        cluster.startFaults();
        for (int i = 0; i < OPERATIONS; i++) {
            simulation.runUntil(() -> stillRunning() < MOST_RUNNING);
            running.add(
                    Iterables.get(workloads, random.nextInt(workloads.size())).step());
            if (random.nextInt(30) == 0) {
                cluster.strike();
            }
            simulation.runFor(random.nextInt(20) == 0 ? random.nextInt(500) : random.nextInt(4));
        }
        // A system that refused everything would break no other invariant.
        Invariant.ONLY_FAULTS_FAIL_A_STATEMENT.require(
                cluster.client().answered() - answered > OPERATIONS / 10, "Hardly any statement succeeded");
    }

    private int stillRunning() {
        running.removeIf(operation -> {
            if (operation.isDone()) {
                operation.join();
            }
            return operation.isDone();
        });
        return running.size();
    }
}
