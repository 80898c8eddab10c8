package io.manto.storage.node;

import static io.manto.storage.shard.Example.TABLE;
import static io.manto.storage.shard.Example.insert;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.core.command.Command;
import io.manto.core.command.Condition;
import io.manto.core.command.Edit;
import io.manto.core.command.LogPosition;
import io.manto.core.command.Mutation;
import io.manto.core.command.Outcome;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.key.KeyRange;
import io.manto.core.predicate.Predicate;
import io.manto.core.read.Freshness;
import io.manto.core.read.ReadRequest;
import io.manto.core.runtime.Scheduler;
import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Schema;
import io.manto.core.schema.SchemaChange;
import io.manto.core.service.Peers;
import io.manto.core.service.ReplicaState;
import io.manto.core.service.ReplicaState.Phase;
import io.manto.core.service.SnapshotSource;
import io.manto.log.Catalog;
import io.manto.log.CommandLog;
import io.manto.log.LogCatalog;
import io.manto.log.PackingCommandLog;
import io.manto.log.testing.MemoryLogs;
import io.manto.log.testing.Simulation;
import io.manto.storage.shard.Example;
import io.manto.storage.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Several replicas of one shard: pins, trimming, and copies from one to another. */
class ReplicationTest {
    private static final int ROWS = 40;
    /** Long enough for every pin to be renewed. */
    private static final long SETTLE_MILLIS = 70_000;

    private final Simulation simulation = new Simulation(1);
    private final MemoryLogs logs = new MemoryLogs(name -> new BrokerClock(), new Random(1), 1);
    private final CommandLog commands = new PackingCommandLog(logs, simulation::nowMicros);
    private final Catalog catalog = LogCatalog.follow(logs.schema(), simulation.create("catalog"));
    private final Map<String, StorageNode> nodes = new TreeMap<>();
    private int written;
    private int replicasWanted = 2;
    private long brokerSkewMicros;

    @TempDir
    Path directory;

    @BeforeEach
    void createTable() {
        logs.setSoleWriter(false);
        simulation.await(catalog.propose(SchemaChange.between(catalog.current(), Example.SCHEMA)));
    }

    @AfterEach
    void stop() {
        nodes.values().forEach(node -> simulation.await(node.halt()));
    }

    @Test
    void theLogIsTrimmedOnlyToWhatTwoReplicasHaveOnDisk() {
        start("a");
        writeAndSettle();
        assertThat(logStart()).isZero();
        start("b");
        simulation.runFor(SETTLE_MILLIS);
        assertThat(logStart()).isGreaterThanOrEqualTo(ROWS);
    }

    @Test
    void oneReplicaTrimsTheLogIfNoMoreAreWantedAndAnotherCanStillJoin() {
        replicasWanted = 1;
        start("a");
        writeAndSettle();
        assertThat(logStart()).isGreaterThanOrEqualTo(ROWS);

        start("b");
        assertThat(count("b")).isEqualTo(written);
    }

    @Test
    void anIdleShardWritesOnlyRenewals() {
        start("a", "b", "c");
        writeAndSettle();
        int before = logs.shard(0).records().size();
        simulation.runFor(SECONDS.toMillis(600));
        assertThat(logs.shard(0).records().size() - before).isBetween(3 * 9, 3 * 11);
    }

    @Test
    void aNewReplicaCopiesASnapshotAndFollowsTheLog() {
        start("a", "b");
        writeAndSettle();
        assertThat(logStart()).isPositive();
        CompletableFuture<?> caughtUp = create("c").open(0);
        write();
        simulation.await(caughtUp);
        write();
        assertThat(count("c")).isEqualTo(written);
    }

    @Test
    void anAbsentReplicaHoldsTheLogUntilItsPinLapsesAndThenNeedsACopy() {
        start("a", "b", "c");
        writeAndSettle();
        simulation.await(nodes.get("c").stop());
        long absentFrom = logs.shard(0).records().size();
        writeAndSettle();
        assertThat(logStart()).isLessThan(absentFrom);

        simulation.runFor(SECONDS.toMillis(2 * Pin.LEASE_SECONDS));
        assertThat(logStart()).isGreaterThan(absentFrom + ROWS);
        start("c");
        assertThat(count("c")).isEqualTo(written);
    }

    @Test
    void aReleasedShardLeavesNoFilesAndNoPin() {
        start("a", "b", "c");
        writeAndSettle();
        simulation.await(nodes.get("c").release(0));
        assertThat(nodes.get("c").shardsOnDisk()).isEmpty();
        writeAndSettle();
        assertThat(logStart()).isGreaterThanOrEqualTo(written);
    }

    @Test
    void aWipedReplicaWaitsForAPeer() {
        start("a", "b");
        writeAndSettle();
        simulation.await(nodes.get("a").stop());
        simulation.await(nodes.get("b").stop());
        Store.erase(shardDirectory("b"));
        CompletableFuture<?> caughtUp = create("b").open(0);
        simulation.runFor(SETTLE_MILLIS);
        assertThat(nodes.get("b").state(0).phase()).isEqualTo(Phase.STOPPED);
        assertFails(() -> count("b"), ErrorCode.UNAVAILABLE, "No peer has it to copy: start a node that has the shard");

        start("a");
        simulation.await(caughtUp);
        assertThat(count("b")).isEqualTo(written);
    }

    @Test
    void aDamagedReplicaStopsAndHealsFromAPeerThatIsWhole() throws IOException {
        start("a", "b", "c");
        writeAndSettle();
        for (String name : List.of("a", "b")) {
            simulation.await(nodes.get(name).stop());
            damage(name);
            start(name);
        }
        assertFails(() -> count("b"), ErrorCode.UNAVAILABLE, "is damaged");
        simulation.runFor(SETTLE_MILLIS);
        assertThat(count("b")).isEqualTo(written);
    }

    @Test
    void damageToWhatWasReadBeforeIsFoundToo() throws IOException {
        start("a");
        writeAndSettle();
        assertThat(count("a")).isEqualTo(written);
        damage("a");
        simulation.runFor(SETTLE_MILLIS);
        assertFails(() -> count("a"), ErrorCode.UNAVAILABLE, "is damaged");
    }

    @Test
    void anOutcomeIsRightOrUnknownAfterACopyOrARestart() {
        start("a", "b");
        LogPosition won = append(insertIfAbsent());
        writeAndSettle();
        start("c");
        assertThat(simulation.await(nodes.get("a").outcome(0, won))).isInstanceOf(Outcome.Applied.class);
        assertFails(() -> simulation.await(nodes.get("c").outcome(0, won)), ErrorCode.WRITE_TIMEOUT, "cannot tell");

        simulation.await(nodes.get("a").halt());
        LogPosition lost = append(insertIfAbsent());
        start("a");
        assertFails(() -> simulation.await(nodes.get("a").outcome(0, won)), ErrorCode.WRITE_TIMEOUT, "cannot tell");
        assertThat(simulation.await(nodes.get("a").outcome(0, lost))).isInstanceOf(Outcome.NotApplied.class);
    }

    @Test
    void aBrokerWhoseClockStepsBackDoesNotStopWritesWhileReadsComeIn() {
        start("a");
        readSteadily("a");
        brokerSkewMicros = -SECONDS.toMicros(5);
        readSteadily("a");
        assertThat(nodes.get("a").awaitCapacity(0)).isCompleted();
    }

    @Test
    void aReplicaThatIsStuckReportsLagOnceItHasKeptAReadWaiting() {
        LogCatalog cutOff = LogCatalog.follow(logs.schema(), simulation.create("cut-off"));
        simulation.await(create("a", cutOff).open(0));
        start("b");
        simulation.await(cutOff.refresh());
        cutOff.close();
        Schema.Editor editor = catalog.current().edit();
        editor.put(new Keyspace(editor.newId(), "later", Map.of(), true, List.of()));
        simulation.await(catalog.propose(SchemaChange.between(catalog.current(), editor.build())));

        Freshness fresh = new Freshness(catalog.current().version(), false);
        CompletableFuture<?> stuck = nodes.get("a").status(0, fresh);
        simulation.await(nodes.get("b").status(0, fresh));
        simulation.runFor(2000);

        assertThat(stuck).isNotDone();
        assertThat(nodes.get("a").progress(0).lagMillis()).isGreaterThanOrEqualTo(2000);
        assertThat(nodes.get("b").progress(0).lagMillis()).isZero();
    }

    private void readSteadily(String name) {
        for (int i = 0; i < 100; i++) {
            simulation.await(nodes.get(name).status(0, new Freshness(0, false)));
            simulation.runFor(10);
        }
    }

    private static Command insertIfAbsent() {
        return new Command.Write(
                List.of(insert(2, 1, Mutation.NO_TIMESTAMP, 0)),
                List.of(new Condition.Exists(TABLE.id(), Example.key(2, 1), false)),
                List.of());
    }

    private void start(String... names) {
        for (String name : names) {
            simulation.await(create(name).open(0));
        }
    }

    private StorageNode create(String name) {
        return create(name, catalog);
    }

    private StorageNode create(String name, Catalog schemas) {
        Peers peers = new Peers() {
            @Override
            public String self() {
                return name;
            }

            @Override
            public List<SnapshotSource> of(int shard) {
                return List.copyOf(nodes.values().stream()
                        .filter(node -> node.state(shard).phase() == ReplicaState.Phase.SERVING)
                        .toList());
            }

            @Override
            public int replicasWanted() {
                return replicasWanted;
            }
        };
        StorageSettings settings = new StorageSettings(directory.resolve(name), 1 << 20, false, false);
        nodes.put(name, new StorageNode(settings, logs, commands, schemas, simulation, peers));
        return nodes.get(name);
    }

    /** Rows large enough for a run to take several chunks. */
    private void write() {
        for (int i = 0; i < ROWS; i++) {
            append(insert(1, written++, new Edit.Assign(Example.DATA.id(), new byte[50_000])));
        }
    }

    private void writeAndSettle() {
        write();
        simulation.runFor(SETTLE_MILLIS);
    }

    private LogPosition append(Command command) {
        return simulation.await(commands.append(0, catalog.current().version(), command));
    }

    private int count(String name) {
        int count = 0;
        for (int c = 0; c < written; c++) {
            byte[] key = Example.key(1, c).bytes();
            ReadRequest row = new ReadRequest(
                    new Freshness(catalog.current().version(), false),
                    TABLE.storageId(),
                    List.of(KeyRange.prefixed(key)),
                    null,
                    Predicate.ALWAYS,
                    ReadRequest.Shape.PLAIN,
                    new ReadRequest.Window(null, 0, 1),
                    List.of(),
                    null);
            count += simulation.await(nodes.get(name).read(0, row)).rows().size();
        }
        return count;
    }

    private long logStart() {
        return simulation.await(logs.shard(0).bounds()).start();
    }

    private Path shardDirectory(String name) {
        return directory.resolve(name).resolve("shard-0");
    }

    private void damage(String name) throws IOException {
        try (Stream<Path> files = Files.list(shardDirectory(name))) {
            for (Path run :
                    files.filter(file -> file.toString().endsWith(".run")).toList()) {
                byte[] bytes = Files.readAllBytes(run);
                bytes[bytes.length / 2] ^= 1;
                Files.write(run, bytes, StandardOpenOption.WRITE);
            }
        }
    }

    private static void assertFails(Runnable call, ErrorCode code, String phrase) {
        assertThatThrownBy(call::run)
                .hasMessageContaining(phrase)
                .isInstanceOfSatisfying(
                        MantoException.class, e -> assertThat(e.code()).isEqualTo(code));
    }

    private final class BrokerClock implements Scheduler {
        private final Scheduler broker = simulation.create("broker");

        @Override
        public void execute(Runnable task) {
            broker.execute(task);
        }

        @Override
        public Timer schedule(long delayMillis, Runnable task) {
            return broker.schedule(delayMillis, task);
        }

        @Override
        public long nowMicros() {
            return broker.nowMicros() + brokerSkewMicros;
        }
    }
}
