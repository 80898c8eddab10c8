package io.manto.server.simulation;

import io.manto.core.runtime.Futures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/**
 * Each step gives one row a new version and, once that is acknowledged, reads it back at once by every path. The version
 * is also the write's timestamp, so an older write that lands late changes nothing.
 */
final class Registers implements Workload {
    private static final List<Derived> DERIVED = List.of(
            Derived.index("registers", "local", "copy"),
            Derived.globalIndex("registers", "global", "version"),
            Derived.view(
                    "versions",
                    "SELECT * FROM registers WHERE version IS NOT NULL AND id IS NOT NULL PRIMARY KEY (version, id)"),
            Derived.view(
                    "sums",
                    "SELECT owner, sum(version) AS version FROM registers WHERE owner IS NOT NULL GROUP BY owner PRIMARY KEY (owner)"));

    private final Client client;
    private final Random random;
    private final Queue<Integer> idle = new ArrayDeque<>();
    private final Map<Integer, Integer> acknowledged = new TreeMap<>();
    private int registers;
    private int versions;

    Registers(Cluster cluster) {
        client = cluster.client();
        random = cluster.random();
    }

    @Override
    public void create() {
        client.run("CREATE TABLE registers (id int PRIMARY KEY, owner int, version int, copy int)");
        DERIVED.forEach(derived -> client.run(derived.creation()));
    }

    @Override
    public CompletableFuture<?> step() {
        if (random.nextInt(15) == 0) {
            return client.attempt(DERIVED.get(random.nextInt(DERIVED.size())).rebuild());
        }
        if (random.nextInt(30) == 0) {
            // A view of all columns gains this one too.
            return client.attempt("ALTER TABLE registers ADD IF NOT EXISTS added%d int".formatted(versions));
        }
        int id = idle.isEmpty() ? registers++ : idle.remove();
        int version = ++versions;
        String insert =
                "INSERT INTO registers (id, owner, version, copy) VALUES (%1$d, %1$d, %2$d, %2$d) USING TIMESTAMP %2$d"
                        .formatted(id, version);
        // A logged batch is logged on one shard, and its other parts must be readable when it is acknowledged too.
        String cql = random.nextInt(4) > 0
                ? insert
                : "BEGIN BATCH DELETE FROM registers WHERE id = %d; %s; APPLY BATCH".formatted(-version, insert);
        return client.attempt(cql)
                .thenCompose(answer -> answer.isEmpty() ? Futures.done() : readBack(id, version))
                .thenRun(() -> idle.add(id));
    }

    @Override
    public void verify() {
        acknowledged.forEach((id, version) -> {
            List<Answer> rows = client.run("SELECT version FROM registers WHERE id = " + id);
            Invariant.ACKNOWLEDGED_WRITES_SURVIVE.require(
                    rows.size() == 1 && rows.get(0).number("version") >= version,
                    "Register %d was at %d, and now gives %s",
                    id,
                    version,
                    rows);
        });
        DERIVED.forEach(derived -> derived.requireClean(client.run(derived.check())));
    }

    private CompletableFuture<Void> readBack(int id, int version) {
        int previous = Objects.requireNonNullElse(acknowledged.put(id, version), 0);
        List<CompletableFuture<?>> reads = new ArrayList<>();
        reads.add(expect("registers WHERE id = " + id, List.of((long) version)));
        reads.add(expect("sums WHERE owner = " + id, List.of((long) version)));
        for (String byValue :
                List.of("registers WHERE copy = ", "registers WHERE version = ", "versions WHERE version = ")) {
            reads.add(expect(byValue + version, List.of((long) version)));
            reads.add(expect(byValue + previous, List.of()));
        }
        return Futures.allDone(reads);
    }

    private CompletableFuture<?> expect(String source, List<Long> expected) {
        String query = "SELECT version FROM " + source;
        return client.attempt(query)
                .thenAccept(answer -> answer.ifPresent(rows -> Invariant.READS_ARE_FRESH.requireEqual(
                        expected,
                        rows.stream().map(row -> row.number("version")).toList(),
                        query)));
    }
}
