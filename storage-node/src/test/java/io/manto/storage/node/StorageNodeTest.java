package io.manto.storage.node;

import static io.manto.core.command.Mutation.NO_TIMESTAMP;
import static io.manto.storage.shard.Example.A;
import static io.manto.storage.shard.Example.TABLE;
import static io.manto.storage.shard.Example.insert;
import static io.manto.storage.shard.Example.set;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import io.manto.core.command.Command;
import io.manto.core.command.Condition;
import io.manto.core.command.Edit;
import io.manto.core.command.Feed;
import io.manto.core.command.Footprint;
import io.manto.core.command.LogPosition;
import io.manto.core.command.Outcome;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;
import io.manto.core.predicate.Predicate;
import io.manto.core.read.Freshness;
import io.manto.core.read.ReadRequest;
import io.manto.core.read.ReadResult;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Index;
import io.manto.core.schema.Schema;
import io.manto.core.schema.SchemaChange;
import io.manto.core.type.Values;
import io.manto.log.Catalog;
import io.manto.log.CommandLog;
import io.manto.log.LogCatalog;
import io.manto.log.LogRecord;
import io.manto.log.PackingCommandLog;
import io.manto.log.RecordLog;
import io.manto.log.testing.Faults;
import io.manto.log.testing.MemoryLogs;
import io.manto.log.testing.Simulation;
import io.manto.storage.shard.Example;
import io.manto.storage.store.Checkpoint;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StorageNodeTest {
    private final Simulation simulation = new Simulation(1);

    @TempDir
    Path directory;

    private MemoryLogs logs;
    private CommandLog commands;
    private Catalog catalog;
    private StorageNode node;

    @BeforeEach
    void start() {
        connect(new MemoryLogs(simulation, 2));
        startNode();
    }

    @AfterEach
    void stop() {
        simulation.await(node.halt());
    }

    @Test
    void aReadSeesEveryAcknowledgedWriteAndThenNeedsNoWait() {
        for (int c = 1; c <= 20; c++) {
            append(insert(1, c, set(A, c)));
            assertThat(count()).isEqualTo(c);
        }
        assertThat(read(false)).isCompleted();
        assertThat(logs.shard(0).records()).hasSize(20);
    }

    @Test
    void aReadWaitsOnlyForWritesThatCouldChangeItsAnswer() {
        assertThat(count()).isZero();
        int hadToWait = 0;
        for (int c = 1; c <= 50; c++) {
            append(insert(1, c, set(A, c)));
            assertThat(read(false, KeyRange.prefixed(partition(2)))).isCompleted();
            CompletableFuture<ReadResult> written = read(false, KeyRange.prefixed(partition(1)));
            hadToWait += written.isDone() ? 0 : 1;
            assertThat(simulation.await(written).rows()).hasSize(c);
        }
        assertThat(hadToWait).isPositive();
    }

    @Test
    void withOtherWritersWaitingReadsShareATick() {
        logs.setSoleWriter(false);
        append(insert(1, 1));
        List<ReadResult> results = simulation.await(
                Futures.all(Stream.generate(() -> read(false)).limit(50).toList()));
        assertThat(results).allMatch(result -> result.rows().size() == 1);
        assertThat(logs.shard(0).records()).hasSize(3);
        assertThat(read(true)).isCompleted();
    }

    @Test
    void aReadSeesExpiryThatNoRecordHasCausedYet() {
        append(Example.write(insert(1, 1, NO_TIMESTAMP, 2)));
        simulation.runFor(1900);
        assertThat(count()).isEqualTo(1);
        simulation.runFor(100);
        assertThat(count()).isZero();
    }

    @Test
    void expiryHappensUnread() {
        append(Example.write(insert(1, 1, NO_TIMESTAMP, 2)));
        simulation.runFor(10_000);
        assertThat(simulation.await(read(true)).rows()).isEmpty();
        assertThat(logs.shard(0).records()).hasSize(2);
    }

    @Test
    void aReadOfTruncatedStorageMustBePlannedAgain() {
        alter(Example::truncated);
        assertFails(read(false), ErrorCode.SCHEMA_CHANGED, "truncated");
    }

    @Test
    void theFrontierWaitsForTheBuildOrFailsWithItsProgress() {
        IntStream.range(0, 5).forEach(c -> append(insert(1, c, set(A, c))));
        int view = alter(Example::withViewByA);
        assertFails(
                node.frontier(0, Feed.VIEWS, view, Footprint.ofAll(view), freshness(false)),
                ErrorCode.READ_TIMEOUT,
                "still being built");

        CompletableFuture<Long> frontier = node.frontier(0, Feed.VIEWS, view, Footprint.ofAll(view), freshness(false));
        append(new Command.Build(view));
        assertThat(simulation.await(frontier)).isEqualTo(5);
        assertThat(simulation
                        .await(node.status(0, freshness(false)))
                        .storage()
                        .get(view)
                        .built())
                .isEqualTo(1);
    }

    @Test
    void anUndeliveredOutboxHoldsWritesBack() {
        alter(Example::withViewByA);
        for (int c = 0; c < 30; c++) {
            append(insert(1, c, set(A, c), new Edit.Assign(Example.DATA.id(), new byte[500_000])));
        }
        assertThat(count()).isPositive();
        assertFails(node.awaitCapacity(0), ErrorCode.OVERLOADED, "views");
        assertThat(node.awaitCapacity(1)).isCompleted();

        CompletableFuture<?> capacity = node.awaitCapacity(0);
        append(new Command.Trim(Feed.VIEWS, 30));
        simulation.await(capacity);
        assertThat(simulation.await(node.outbox(0, Feed.VIEWS, 0, 1000)).trimmed())
                .isEqualTo(30);
    }

    @Test
    void writesThatWaitGoOnInOrderAndTooManyAreShedAtOnce() {
        alter(Example::withViewByA);
        for (int c = 0; c < 30; c++) {
            append(insert(1, c, set(A, c), new Edit.Assign(Example.DATA.id(), new byte[500_000])));
        }
        assertThat(count()).isPositive();
        List<Integer> order = new ArrayList<>();
        List<CompletableFuture<Void>> turns = IntStream.range(0, Capacity.MAX_WAITING)
                .mapToObj(i -> node.awaitCapacity(0).thenRun(() -> order.add(i)))
                .toList();
        assertThat(node.awaitCapacity(0)).isCompletedExceptionally();

        append(new Command.Trim(Feed.VIEWS, 30));
        simulation.await(Futures.allDone(turns));
        assertThat(order).hasSize(Capacity.MAX_WAITING).isSorted();
    }

    @Test
    void onlyAStaleReadIsAnsweredWhileTheLogIsDown() {
        logs.setSoleWriter(false);
        append(Example.write(insert(1, 1, NO_TIMESTAMP, 2)));
        assertThat(count()).isEqualTo(1);
        logs.setFaults(new Faults(1, 0, 0, 0));
        assertFails(read(false), ErrorCode.READ_TIMEOUT, "could not show");
        assertThat(read(true).getNow(null).rows()).hasSize(1);
    }

    @Test
    void anIdleShardGivesBackTheSpaceOfTombstonesPastTheirGrace() {
        MeterRegistry registry = new SimpleMeterRegistry();
        node.bindTo(registry);
        alter(schema -> Example.withGcGrace(schema, 600));
        IntStream.range(0, 2000).forEach(p -> append(Example.write(Example.deletePartition(p, NO_TIMESTAMP))));
        simulation.runFor(300_000);
        double before =
                registry.get("manto.shard.disk").tag("shard", "0").gauge().value();
        int records = logs.shard(0).records().size();
        simulation.runFor(1_200_000);
        assertThat(registry.get("manto.shard.disk").tag("shard", "0").gauge().value())
                .isLessThan(before);
        assertThat(logs.shard(0).records()).hasSizeLessThan(records + 5);
    }

    @Test
    void anOutcomeComesOnceItsRecordIsApplied() {
        Command ifAbsent = new Command.Write(
                List.of(insert(1, 1, NO_TIMESTAMP, 0)),
                List.of(new Condition.Exists(TABLE.id(), Example.key(1, 1), false)),
                List.of());
        assertThat(simulation.await(node.outcome(0, append(ifAbsent)))).isInstanceOf(Outcome.Applied.class);
        assertThat(simulation.await(node.outcome(0, append(ifAbsent)))).isInstanceOf(Outcome.NotApplied.class);
        assertFails(node.outcome(0, new LogPosition(99, 0)), ErrorCode.WRITE_TIMEOUT, "cannot tell");
    }

    @Test
    void aCrashReplaysWhatCameAfterTheTrimmedLogsStart() {
        IntStream.range(0, 5).forEach(c -> append(insert(1, c)));
        simulation.runFor(5000);
        assertThat(simulation.await(logs.shard(0).bounds()).start()).isEqualTo(4);
        append(insert(1, 5));
        simulation.await(node.halt());
        startNode();
        assertThat(count()).isEqualTo(6);
    }

    @Test
    void aReplayPassesThroughSchemaVersionsOlderThanTheCatalogs() {
        simulation.await(node.halt());
        for (int c = 0; c < 4; c++) {
            append(insert(1, c, set(A, c)));
            alter(schema -> Example.withIndex(schema, Index.Kind.LOCAL, A));
        }
        startNode();
        assertThat(count()).isEqualTo(4);
    }

    @Test
    void aLogThatIsNeverIdleIsTrimmedToo() {
        for (int i = 0; i < 150; i++) {
            append(new Command.Tick());
            simulation.runFor(500);
        }
        assertThat(simulation.await(logs.shard(0).bounds()).start()).isPositive();
    }

    @Test
    void aLostDirectoryIsRefusedOnceTheLogIsTrimmed() throws IOException {
        IntStream.range(0, 5).forEach(c -> append(insert(1, c)));
        simulation.runFor(5000);
        simulation.await(node.close(0));
        MoreFiles.deleteRecursively(directory.resolve("shard-0"));
        assertFails(node.open(0), ErrorCode.UNAVAILABLE, "trimmed to offset 4");
    }

    @Test
    void aForeignLogIsRefused() {
        append(insert(1, 1));
        assertThat(count()).isEqualTo(1);
        simulation.await(node.stop());
        connect(new MemoryLogs(simulation, 2));
        assertThatThrownBy(this::startNode).hasMessageContaining("its data comes from the log");
    }

    @Test
    void aLogThatIsShorterOrDifferentIsRefused() {
        UUID id = logs.shard(0).id();
        Checkpoint checkpoint =
                new Checkpoint(id.toString(), 7, LogIdentity.checksum(new LogRecord(7, 0, new byte[1])), new byte[0]);
        assertThat(LogIdentity.replayStart(checkpoint, id, new RecordLog.Bounds(2, 8)))
                .isEqualTo(7);
        assertThatThrownBy(() -> LogIdentity.replayStart(checkpoint, id, new RecordLog.Bounds(2, 7)))
                .hasMessageContaining("holds only 7");
        assertThatThrownBy(() -> LogIdentity.checkSame(checkpoint, new LogRecord(7, 0, new byte[2])))
                .hasMessageContaining("rewritten");
    }

    @Test
    void garbageIsSkippedAndARecordOfALaterReleaseStopsOnlyItsShard() {
        MeterRegistry registry = new SimpleMeterRegistry();
        node.bindTo(registry);
        simulation.await(logs.shard(0).append(new byte[] {1, 1}));
        simulation.await(logs.shard(1).append(new byte[] {2, 1}));
        append(insert(1, 1));

        assertFails(node.status(1, freshness(false)), ErrorCode.UNAVAILABLE, "format 2");
        assertThat(count()).isEqualTo(1);
        assertThat(registry.get("manto.shard.up").tag("shard", "0").gauge().value())
                .isEqualTo(1);
        assertThat(registry.get("manto.shard.up").tag("shard", "1").gauge().value())
                .isZero();
    }

    private void connect(MemoryLogs newLogs) {
        logs = newLogs;
        commands = new PackingCommandLog(logs, simulation::nowMicros);
        catalog = LogCatalog.follow(logs.schema(), simulation.create("catalog"));
        alter(empty -> Example.SCHEMA);
    }

    private void startNode() {
        node = new StorageNode(
                new StorageSettings(directory, 1 << 20, false, true, 3), logs, commands, catalog, simulation);
        simulation.await(node.start());
    }

    private int alter(UnaryOperator<Schema> change) {
        simulation.await(catalog.propose(SchemaChange.between(catalog.current(), change.apply(catalog.current()))));
        return Example.newestId(catalog.current());
    }

    private LogPosition append(Command command) {
        return simulation.await(commands.append(0, catalog.current().version(), command));
    }

    private static byte[] partition(int value) {
        return RowKey.partitionPrefix(TABLE, new byte[][] {Values.ofInt(value)});
    }

    private int count() {
        return simulation.await(read(false)).rows().size();
    }

    private CompletableFuture<ReadResult> read(boolean allowStale) {
        return read(allowStale, KeyRange.ALL);
    }

    private CompletableFuture<ReadResult> read(boolean allowStale, KeyRange range) {
        ReadRequest.Window all = new ReadRequest.Window(null, 0, 100);
        return node.read(
                0,
                new ReadRequest(
                        freshness(allowStale),
                        TABLE.storageId(),
                        List.of(range),
                        null,
                        Predicate.ALWAYS,
                        ReadRequest.Shape.PLAIN,
                        all,
                        List.of(),
                        null));
    }

    private Freshness freshness(boolean allowStale) {
        return new Freshness(catalog.current().version(), allowStale);
    }

    private void assertFails(CompletableFuture<?> call, ErrorCode code, String phrase) {
        assertThatThrownBy(() -> simulation.await(call))
                .hasMessageContaining(phrase)
                .isInstanceOfSatisfying(
                        MantoException.class, e -> assertThat(e.code()).isEqualTo(code));
    }
}
