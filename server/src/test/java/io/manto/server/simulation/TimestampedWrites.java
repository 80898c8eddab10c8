package io.manto.server.simulation;

import io.manto.core.schema.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes with their own timestamps, many of them late, which the {@link Model} follows. Only the log can tell whether one
 * that timed out has landed, and on which side of a TRUNCATE, so that much is read from the log.
 */
final class TimestampedWrites implements Workload {
    /** Leaves room below each timestamp for the tombstone of a collection that is replaced. */
    private static final int SPACING = 2;

    private final Items items;
    private final Cluster cluster;
    private final Random random;
    private final List<Write> sent = new ArrayList<>();
    private final List<Write> acknowledged = new ArrayList<>();
    private final List<List<Write>> loggedBatches = new ArrayList<>();

    TimestampedWrites(Items items, Cluster cluster) {
        this.items = items;
        this.cluster = cluster;
        random = cluster.random();
    }

    @Override
    public void create() {}

    @Override
    public CompletableFuture<?> step() {
        List<Write> writes = Stream.generate(this::next)
                .limit(random.nextInt(5) > 0 ? 1 : 2 + random.nextInt(3))
                .toList();
        String cql = writes.stream().map(write -> write.cql).collect(Collectors.joining("; "));
        if (writes.size() > 1) {
            boolean logged = random.nextInt(3) > 0;
            cql = (logged ? "BEGIN BATCH " : "BEGIN UNLOGGED BATCH ") + cql + "; APPLY BATCH";
            if (logged) {
                loggedBatches.add(writes);
            }
        }
        List<byte[]> values =
                writes.stream().flatMap(write -> write.values.stream()).toList();
        return cluster.client()
                .attempt(cql, values, Set.of())
                .thenAccept(answer -> answer.ifPresent(unused -> acknowledged.addAll(writes)));
    }

    @Override
    public void verify() {
        Table table = cluster.schema().findTable("sim", items.table());
        Map<Long, Integer> landings = Landings.of(cluster, table.id());
        for (Write write : acknowledged) {
            Invariant.ACKNOWLEDGED_WRITES_SURVIVE.require(
                    landings.containsKey(write.timestamp), "No log has %s", write.cql);
        }
        for (List<Write> batch : loggedBatches) {
            long outcomes = batch.stream()
                    .map(write -> landings.containsKey(write.timestamp))
                    .distinct()
                    .count();
            Invariant.LOGGED_BATCHES_ARE_WHOLE.require(
                    outcomes == 1, "Only part of the batch of %s landed", batch.get(0).cql);
        }
        List<Model.Effect> effects = sent.stream()
                .filter(write -> Objects.equals(landings.get(write.timestamp), table.storageId()))
                .flatMap(write -> write.effects.stream())
                .toList();
        Invariant.TABLES_EQUAL_THE_MODEL.requireEqualInAnyOrder(Model.rows(effects), items.scan(), items.table());
    }

    private Write next() {
        long lateness = random.nextInt(3) == 0 ? random.nextInt(100) : 0;
        long timestamp = (100 + sent.size() - lateness) * 1_000_000 + (long) SPACING * sent.size();
        Write write = new Write(items.table(), timestamp, random);
        sent.add(write);
        return write;
    }
}
