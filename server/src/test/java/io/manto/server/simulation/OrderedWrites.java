package io.manto.server.simulation;

import io.manto.core.command.Mutation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Writes whose effect depends on the order of the log: no timestamps, conditions, list edits. Every replica must agree. */
record OrderedWrites(Items items, Cluster cluster) implements Workload {
    @Override
    public void create() {}

    @Override
    public CompletableFuture<?> step() {
        if (cluster.random().nextInt(3) == 0) {
            return cluster.client().attempt(Write.ordered(items.table(), cluster.random()));
        }
        Write write = new Write(items.table(), Mutation.NO_TIMESTAMP, cluster.random());
        return cluster.client().attempt(write.cql, write.values, Set.of());
    }

    @Override
    public void verify() {
        List<List<Answer>> scans = new ArrayList<>();
        cluster.onEachReplica(() -> scans.add(items.scan()));
        scans.forEach(scan -> Invariant.REPLICAS_AGREE.requireEqual(scans.get(0), scan, items.table()));
    }
}
