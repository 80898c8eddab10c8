package io.manto.server.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.core.command.Bookmark;
import io.manto.core.command.Command;
import io.manto.core.command.DerivedWrite;
import io.manto.core.command.Edit;
import io.manto.core.command.Mutation;
import io.manto.core.command.Parcel;
import io.manto.core.error.Limits;
import io.manto.core.key.RowKey;
import io.manto.core.read.Freshness;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Role;
import io.manto.core.schema.Source;
import io.manto.core.schema.Table;
import io.manto.core.type.Values;
import io.manto.gateway.backup.Backup;
import io.manto.gateway.backup.Restore;
import io.manto.log.testing.Faults;
import io.manto.log.testing.Simulation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupTest {
    private static final String KEYSPACE =
            "CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}";

    private final Simulation simulation = new Simulation(1);
    private final List<SimulatedInstance> instances = new ArrayList<>();

    @TempDir
    Path directory;

    @AfterEach
    void stop() {
        instances.forEach(SimulatedInstance::close);
    }

    @Test
    void rowsKeepTheirHistoryAndWhatIsDerivedIsBuiltAgain() {
        SimulatedInstance old = withKeyspace(2);
        old.run(
                "CREATE TABLE t (p int, c int, s text STATIC, v int, l list<int>, gone int, PRIMARY KEY (p, c))",
                "CREATE INDEX ON t (v)",
                "CREATE GLOBAL INDEX ON t (l)",
                "CREATE TABLE n (p int PRIMARY KEY, hits counter)");
        for (int i = 0; i < 60; i++) {
            old.run(
                    "INSERT INTO t (p, c, s, v, l, gone) VALUES (%d, %d, 's', %d, [%d, 1], 1) USING TTL %d"
                            .formatted(i % 12, i, i % 5, i, i % 2 * (1000 + i)),
                    "UPDATE n SET hits = hits + %d WHERE p = %d".formatted(i, i % 7));
        }
        old.run(
                "ALTER TABLE t DROP gone",
                "CREATE MATERIALIZED VIEW by_v AS SELECT v, p, c FROM t WHERE v IS NOT NULL AND p IS NOT NULL"
                        + " AND c IS NOT NULL PRIMARY KEY (v, p, c)",
                "DELETE FROM t WHERE p = 1",
                "DELETE FROM t WHERE p = 2 AND c > 20",
                "DELETE FROM t WHERE p = 3 AND c = 3",
                "DELETE v FROM t WHERE p = 4 AND c = 4");
        SimulatedInstance restored = start(5);
        restored.host.skewClock(-3000);
        restored.restore(old.backUp());

        for (SimulatedInstance each : List.of(old, restored)) {
            IntStream.rangeClosed(1, 4)
                    .forEach(p -> each.run(
                            "UPDATE t USING TIMESTAMP 5 SET v = 9 WHERE p = %d AND c IN (%d, 50)".formatted(p, p)));
            each.run(
                    "UPDATE n SET hits = hits + 1 WHERE p = 0",
                    "UPDATE t SET l = l + [7], s = 'new' WHERE p = 0 AND c = 0");
        }
        restored.host.skewClock(0);
        assertSameAnswers(old, restored);
        simulation.runFor(1_030_000);
        assertSameAnswers(old, restored);
    }

    private static void assertSameAnswers(SimulatedInstance old, SimulatedInstance restored) {
        for (String query : List.of(
                "SELECT p, c, s, v, l, writetime(v), ttl(v) FROM t",
                "SELECT p, c FROM t WHERE v = 3",
                "SELECT p, c FROM t WHERE l CONTAINS 1",
                "SELECT * FROM by_v",
                "SELECT * FROM n",
                "DESCRIBE KEYSPACE ks")) {
            assertThat(restored.rows(query)).as(query).isNotEmpty().containsExactlyElementsOf(old.rows(query));
        }
    }

    @Test
    void loggedBatchesAreWholeInABackupThatIsTakenUnderLoad() {
        SimulatedInstance old = withKeyspace(4);
        old.run("CREATE TABLE t (p int PRIMARY KEY, batches list<int>)");
        old.logs.setSoleWriter(false);
        old.logs.setFaults(new Faults(0, 0, 0, 8));
        AtomicInteger sent = new AtomicInteger();
        Set<Integer> acknowledged = new HashSet<>();
        for (int writer = 0; writer < 4; writer++) {
            Futures.repeat(() -> {
                int number = sent.incrementAndGet();
                return old.send(batch(number)).thenApply(done -> acknowledged.add(number) && number < 400);
            });
        }
        for (int round = 1; round <= 6; round++) {
            int wanted = 50 * round;
            simulation.runUntil(() -> acknowledged.size() >= wanted);
            Set<Integer> before = Set.copyOf(acknowledged);
            byte[] backup = old.backUp();
            assertThat(sent).as("the load is still running").hasValueLessThan(400);
            old.host.pause(5000);
            assertWhole(backup, before);
        }
    }

    @Test
    void aBatchThatIsStillBeingDeliveredIsMadeWhole() {
        SimulatedInstance old = withKeyspace(4);
        old.run("CREATE TABLE t (p int PRIMARY KEY, batches list<int>)");
        old.batches.close();
        assertThatThrownBy(() -> old.run(batch(1))).hasMessageContaining("may or may not");
        assertWhole(old.backUp(), Set.of(1));
    }

    /** Appends its number to six rows, the first of which varies. */
    private String batch(int number) {
        return IntStream.range(0, 6)
                .mapToObj(
                        i -> "UPDATE t SET batches = batches + [%d] WHERE p = %d;".formatted(number, (number + i) % 6))
                .collect(Collectors.joining(" ", "BEGIN BATCH ", " APPLY BATCH"));
    }

    private void assertWhole(byte[] backup, Set<Integer> acknowledged) {
        SimulatedInstance restored = start(3);
        restored.restore(backup);
        Map<Integer, Long> copies = restored.rows("SELECT batches FROM t").stream()
                .flatMap(list -> Arrays.stream(list.replaceAll("[\\[\\] ]", "").split(",")))
                .collect(Collectors.groupingBy(Integer::valueOf, Collectors.counting()));
        assertThat(copies.keySet()).containsAll(acknowledged);
        assertThat(copies.values()).containsOnly(6L);
    }

    @Test
    void aSourceThatIsReadAgainFromItsBookmarkCountsEachRecordOnce() {
        SimulatedInstance old = withKeyspace(3);
        old.run("CREATE TABLE n (p int PRIMARY KEY, hits counter)");
        int tableId = old.catalog.current().table("ks", "n").id();
        int sourceId = old.define(id -> new Source(id, "ks", "s", "topic", tableId, Source.Format.JSON));
        append(old, 0, new Command.PlaceBookmarks(sourceId, List.of(new Bookmark(0, 1, new byte[] {42}))));
        deliverRecords(old, 40, shard -> shard == 0);
        deliverRecords(old, 20, shard -> shard == 1);

        SimulatedInstance between = start(2);
        between.restore(old.backUp());
        deliverRecords(between, 10, shard -> true);
        SimulatedInstance restored = start(4);
        restored.restore(between.backUp());
        deliverRecords(restored, 60, shard -> true);

        assertThat(restored.rows("SELECT hits FROM n")).hasSize(60).containsOnly("1");
        int id = restored.catalog.current().findSource("ks", "s").id();
        assertThat(simulation.await(restored.storage.bookmarks(0, id, new Freshness(0, false))))
                .singleElement()
                .satisfies(bookmark -> assertThat(bookmark.note()).containsExactly(42));
    }

    /** As a source does, to the shards that it gets through to. The record at offset n counts a hit for the key n. */
    private void deliverRecords(SimulatedInstance instance, int count, IntPredicate reachesShard) {
        Table table = instance.catalog.current().table("ks", "n");
        int sourceId = instance.catalog.current().findSource("ks", "s").id();
        for (int offset = 1; offset <= count; offset++) {
            RowKey key = RowKey.of(table, new byte[][] {Values.ofInt(offset)}, new byte[0][]);
            Edit hit = new Edit.Increment(table.column("hits").id(), 1);
            Mutation write = new Mutation.RowWrite(
                    table.id(), key, Mutation.RowWrite.Kind.UPDATE, Mutation.NO_TIMESTAMP, 0, List.of(hit));
            Parcel parcel = new Parcel(offset, 0, new DerivedWrite.Ingested(sourceId, List.of(write)));
            int shard = instance.logs.shardMap().shardOf(key.token());
            if (reachesShard.test(shard)) {
                append(
                        instance,
                        shard,
                        new Command.Deliver(Source.streamPrefix(sourceId) + "topic/0", List.of(parcel)));
            }
        }
    }

    private void append(SimulatedInstance instance, int shard, Command command) {
        simulation.await(instance.log.append(shard, instance.catalog.current().version(), command));
    }

    @Test
    void rolesKeepTheirGrantsAndOneThatIsThereAlreadyKeepsItsOptions() {
        SimulatedInstance old = withKeyspace(1);
        old.logInAsNewSuperuser("root");
        old.run(
                "CREATE TABLE t (p int PRIMARY KEY)",
                "CREATE ROLE readers",
                "CREATE ROLE boss",
                "GRANT SELECT ON ks.t TO readers",
                "GRANT MODIFY ON KEYSPACE ks TO boss",
                "GRANT CREATE ON ALL KEYSPACES TO boss",
                "GRANT ALTER ON ROLE readers TO boss",
                "GRANT readers TO boss");
        SimulatedInstance restored = withKeyspace(1);
        restored.run("DROP KEYSPACE ks");
        restored.logInAsNewSuperuser("boss");
        Role boss = restored.catalog.current().findRole("boss");

        assertThat(restored.restore(old.backUp()).keptRoles()).containsExactly("boss");
        assertThat(restored.rows("LIST ALL PERMISSIONS OF boss"))
                .hasSize(4)
                .isEqualTo(old.rows("LIST ALL PERMISSIONS OF boss"));
        assertThat(restored.catalog.current().findRole("boss"))
                .returns(boss.id(), Role::id)
                .returns(true, Role::superuser);
    }

    @Test
    void aRowLargerThanAnyCommandComesThroughAFailingLog() {
        SimulatedInstance old = withKeyspace(1);
        old.run("CREATE TABLE t (p int PRIMARY KEY, parts map<int, blob>)");
        for (int part = 0; part < 3; part++) {
            simulation.await(old.send("UPDATE t SET parts[" + part + "] = ? WHERE p = 0", new byte[6 << 20]));
        }
        byte[] backup = old.backUp();
        SimulatedInstance restored = start(1);
        Restore restore = restored.load(Arrays.copyOf(backup, 1000));
        restored.logs.setFaults(new Faults(0.1, 0.1, 0.1, 0));
        simulation.await(restore.add(Arrays.copyOfRange(backup, 1000, backup.length)));
        restored.logs.setFaults(Faults.NONE);
        simulation.await(restore.finish());
        assertThat(restored.rows("SELECT map_keys(parts) FROM t")).containsExactly("{0, 1, 2}");
    }

    @Test
    void aRestoreThatBreaksOffShowsNothingAndTheNextStartsAfresh() {
        SimulatedInstance old = withKeyspace(2);
        old.run("CREATE TABLE n (p int PRIMARY KEY, hits counter)");
        IntStream.range(0, 100).forEach(p -> old.run("UPDATE n SET hits = hits + 1 WHERE p = " + p));
        byte[] backup = old.backUp();
        SimulatedInstance restored = start(3);
        assertThatThrownBy(() -> restored.restore(Arrays.copyOf(backup, backup.length - 4)))
                .hasMessageContaining("cut short");
        assertThatThrownBy(() -> restored.rows("SELECT * FROM n")).hasMessageContaining("does not exist");
        assertThatThrownBy(restored::backUp).hasMessageContaining("until the restore has finished");
        restored.run("DROP KEYSPACE \"unfinished restore\"");

        Restore overtaken = restored.load(backup);
        Restore latest = restored.load(backup);
        assertThatThrownBy(() -> simulation.await(overtaken.finish())).hasMessageContaining("another has begun");
        assertThat(simulation.await(latest.finish()).rows()).isEqualTo(100);
        assertThat(restored.rows("SELECT hits FROM n")).hasSize(100).containsOnly("1");
        assertThatThrownBy(() -> restored.restore(backup)).hasMessageContaining("has the keyspace ks");
    }

    @Test
    void aBackupLastsOnlyWhileItIsRead() {
        SimulatedInstance instance = withKeyspace(2);
        try (Backup backup = instance.beginBackup()) {
            for (int frame = 0; frame < 2; frame++) {
                simulation.runFor(Limits.IDLE.toMillis() - 1000);
                assertThat(simulation.await(backup.next())).isNotEmpty();
            }
            simulation.runFor(Limits.IDLE.toMillis() + 1000);

            assertThatThrownBy(() -> simulation.await(backup.next()))
                    .hasMessageContaining("read nothing for 5 minutes");
        }
    }

    @Test
    void otherBytesAndLaterFormatsAreRefused() {
        SimulatedInstance instance = start(1);
        byte[] backup = instance.backUp();
        backup[11]++;
        assertThatThrownBy(() -> instance.restore(backup)).hasMessageContaining("has format 2");
        assertThatThrownBy(() -> instance.restore(new byte[100])).hasMessageContaining("not a backup");
        assertThat(instance.catalog.current().version()).isZero();
    }

    private SimulatedInstance withKeyspace(int shards) {
        SimulatedInstance instance = start(shards);
        instance.run(KEYSPACE);
        return instance;
    }

    private SimulatedInstance start(int shards) {
        instances.add(new SimulatedInstance(simulation, directory.resolve("node-" + instances.size()), shards));
        return instances.get(instances.size() - 1);
    }
}
