package io.manto.server.faults;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import io.manto.api.v1.Row;
import io.manto.server.faults.Operation.Action;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Once the load has stopped, reads everything from every replica. What it reads goes into the history too. */
record Audit(Caller caller, Workload workload, History history) {
    private static final Map<Action, String> SCANS = Map.of(
            Action.READ_TABLE, "SELECT id FROM items WHERE viewed >= 0 ALLOW FILTERING",
            Action.READ_LOCAL_INDEX, "SELECT id FROM items WHERE near >= 0",
            Action.READ_VIEW, "SELECT id FROM by_viewed");
    private static final String COUNTERS = "SELECT id, total FROM counters";
    private static final List<String> DUMPS = List.of(
            "SELECT id, near, far, viewed, spare, WRITETIME(near) FROM items",
            "SELECT viewed, id FROM by_viewed",
            "SELECT id, value, WRITETIME(value) FROM registers",
            COUNTERS);
    private static final List<String> DERIVED = List.of("INDEX by_near", "INDEX by_far", "MATERIALIZED VIEW by_viewed");

    /** With each storage node out of reach in turn, each of a shard's two replicas has to answer at least once. */
    List<String> run(List<String> storageNodes, Switchboard switchboard) {
        settle();
        List<String> violations = new ArrayList<>();
        Map<String, List<Row>> dumps = new LinkedHashMap<>();
        for (String node : storageNodes) {
            Runnable plugIn = switchboard.unplug(node);
            dumps.put(node, Patience.retry(this::dump));
            readEverything();
            DERIVED.forEach(derived -> violations.addAll(Patience.retry(() -> differences(caller, derived))));
            plugIn.run();
        }
        violations.addAll(disagreements(dumps));
        violations.addAll(
                history.tornBatches(Set.copyOf(Patience.retry(() -> caller.numbers(SCANS.get(Action.READ_TABLE))))));
        return violations;
    }

    static List<String> differences(Caller caller, String derived) {
        return caller.execute("CHECK " + derived).stream()
                .map(difference -> "CHECK " + derived + " found " + difference)
                .toList();
    }

    /** The dumps are keyed by the node that was left out. */
    static List<String> disagreements(Map<String, List<Row>> dumps) {
        Map.Entry<String, List<Row>> first = dumps.entrySet().iterator().next();
        return dumps.entrySet().stream()
                .filter(dump -> !dump.getValue().equals(first.getValue()))
                .map(dump -> "Replicas differ: compare those without " + first.getKey() + " and " + dump.getKey())
                .toList();
    }

    /** A logged batch is acknowledged only after those before it on its shard, so these flush out the timed-out ones. */
    private void settle() {
        Patience.retry(() -> caller.execute("CREATE TABLE IF NOT EXISTS flush (id bigint PRIMARY KEY)"));
        String insert = "INSERT INTO flush (id) VALUES (?); ";
        for (long id = 0; id < 16; id++) {
            long[] ids = {id, 100, 101, 102, 103};
            Patience.retry(() -> caller.execute("BEGIN BATCH " + insert.repeat(ids.length) + "APPLY BATCH", ids));
        }
    }

    private List<Row> dump() {
        return DUMPS.stream().flatMap(query -> caller.execute(query).stream()).toList();
    }

    private void readEverything() {
        SCANS.forEach((action, query) -> {
            long start = System.nanoTime();
            Map<Long, List<Long>> buckets = Patience.retry(() -> caller.numbers(query)).stream()
                    .collect(groupingBy(id -> id / Rows.BUCKET_SIZE));
            record(action, start, workload.rows.buckets(), bucket -> buckets.getOrDefault(bucket, List.of()));
        });
        long start = System.nanoTime();
        Map<Long, Long> totals = Patience.retry(() -> caller.execute(COUNTERS)).stream()
                .collect(toMap(
                        row -> row.getValues(0).getInteger(),
                        row -> row.getValues(1).getInteger()));
        record(
                Action.READ_COUNTER,
                start,
                workload.counters.count(),
                counter -> Counters.increments(totals.getOrDefault(counter, 0L)));
        for (int id = 0; id < Registers.COUNT; id++) {
            int register = id;
            Patience.awaitNone(
                    "a register",
                    () -> Stream.of(workload.registers.read(caller, register))
                            .filter(read -> !read.ok())
                            .toList());
        }
    }

    private void record(Action action, long start, long keys, LongFunction<List<Long>> result) {
        long end = System.nanoTime();
        for (long key = 0; key < keys; key++) {
            history.add(new Operation(
                    "audit", action, key, List.of(), Operation.Outcome.OK, result.apply(key), start, end, ""));
        }
    }
}
