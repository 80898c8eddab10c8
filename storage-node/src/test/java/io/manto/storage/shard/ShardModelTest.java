package io.manto.storage.shard;

import static io.manto.storage.shard.Example.A;
import static io.manto.storage.shard.Example.B;
import static io.manto.storage.shard.Example.C;
import static io.manto.storage.shard.Example.P;
import static io.manto.storage.shard.Example.S;
import static io.manto.storage.shard.Example.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.manto.core.command.Command;
import io.manto.core.command.Edit;
import io.manto.core.command.Feed;
import io.manto.core.command.Footprint;
import io.manto.core.command.Mutation;
import io.manto.core.command.Mutation.RowWrite;
import io.manto.core.command.OutboxEntry;
import io.manto.core.index.IndexTerms;
import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random histories of late writes, range deletes, expiry, builds and crashes. */
class ShardModelTest {
    private static final int STEPS = 250;

    @TempDir
    Path directory;

    private Random random;
    private int step;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 20));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void rowsIndexesAndChangesMatchTheHistory(int seed) {
        random = new Random(seed);
        History history = new History();
        try (TestShard shard = new TestShard(directory, seed % 2 == 0 ? 1 << 20 : 4096)) {
            shard.alter(empty -> Example.SCHEMA);
            Follower views = new Follower(Feed.VIEWS);
            Follower globalIndexes = new Follower(Feed.INDEXES);
            for (step = 0; step < STEPS; step++) {
                List<Mutation> batch = randomBatch();
                batch.forEach(history::add);
                shard.apply(Command.Write.of(batch));
                if (random.nextInt(8) == 0) {
                    history.pass(1);
                    shard.pass(1);
                }
                disturb(shard);

                List<Row> rows = shard.liveRows(TABLE.id());
                assertThat(History.describe(rows)).as("step %d", step).isEqualTo(history.liveRows());
                views.catchUp(shard);
                globalIndexes.catchUp(shard);
                checkDerived(shard, rows, views, globalIndexes);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void replicasAgreeWhetherOrNotTheyHavePurgedTombstones(int seed) {
        random = new Random(seed);
        try (TestShard keeping = new TestShard(directory.resolve("keeping"), 1 << 20);
                TestShard purging = new TestShard(directory.resolve("purging"), 2048)) {
            List<TestShard> both = List.of(keeping, purging);
            both.forEach(shard -> shard.alter(empty -> Example.withViewByA(Example.withGcGrace(Example.SCHEMA, 60))));
            for (step = 0; step < STEPS; step++) {
                Command write = Command.Write.of(randomBatch());
                int seconds = random.nextInt(40);
                int grace = random.nextInt(20) == 0 ? 1 << random.nextInt(12) : -1;
                for (TestShard shard : both) {
                    shard.apply(write);
                    shard.pass(seconds);
                    if (grace >= 0) {
                        shard.alter(schema -> Example.withGcGrace(schema, grace));
                    }
                }
                if (random.nextInt(10) == 0) {
                    purging.store().idle();
                    purging.crashAndRecover();
                }
                assertThat(History.describe(purging.liveRows(TABLE.id())))
                        .as("step %d", step)
                        .isEqualTo(History.describe(keeping.liveRows(TABLE.id())));
                assertThat(purging.shard().outbox(Feed.VIEWS).end())
                        .isEqualTo(keeping.shard().outbox(Feed.VIEWS).end());
            }
        }
    }

    private void disturb(TestShard shard) {
        int choice = random.nextInt(100);
        if (choice < 4) {
            Index.Kind kind = Index.Kind.values()[random.nextInt(3)];
            Column column = List.of(A, A, B, C, P, S).get(random.nextInt(6));
            shard.alter(schema -> Example.withIndex(schema, kind, column));
        } else if (choice < 5) {
            shard.alter(Example::withViewByA);
        } else if (choice < 8) {
            shard.crashAndRecover();
        } else if (choice < 50) {
            new TreeSet<>(shard.shard().holdings().building().keySet())
                    .forEach(id -> shard.apply(new Command.Build(id)));
        }
    }

    private static void checkDerived(TestShard shard, List<Row> rows, Follower views, Follower globalIndexes) {
        Table table = Example.table(shard.schema());
        Holdings holdings = shard.shard().holdings();
        for (Index index : table.indexes()) {
            if (holdings.isBuilding(index.storageId())) {
                continue;
            }
            Collection<String> entries =
                    index.kind() == Index.Kind.GLOBAL ? globalIndexes.held(index.storageId()) : shard.entries(index);
            assertThat(entries.stream().sorted().toList()).isEqualTo(derive(table, index.storageId(), rows));
        }
        for (Table view : shard.schema().viewsOf(table)) {
            if (!holdings.isBuilding(view.storageId())) {
                assertThat(List.copyOf(views.held(view.storageId()))).isEqualTo(derive(table, view.storageId(), rows));
            }
        }
    }

    /** What the rows put in an index, or in a view keyed by {@code a}. */
    private static List<String> derive(Table table, int storageId, List<Row> rows) {
        Optional<Index> index = table.indexes().stream()
                .filter(each -> each.storageId() == storageId)
                .findFirst();
        return rows.stream()
                .filter(Objects::nonNull)
                .flatMap(row -> index.map(found -> IndexTerms.of(table, found, row).stream())
                        .orElseGet(() -> Stream.ofNullable(row.value(A)))
                        .map(term -> TestShard.entry(term, row.key().bytes())))
                .sorted()
                .toList();
    }

    /** Stands in for a service and its targets. It insists that a change removes only what is there, and adds what is not. */
    private static final class Follower {
        private final Feed feed;
        private final Map<Integer, Set<String>> held = new HashMap<>();
        private long sequence;

        Follower(Feed feed) {
            this.feed = feed;
        }

        Set<String> held(int storageId) {
            return held.computeIfAbsent(storageId, id -> new TreeSet<>());
        }

        void catchUp(TestShard shard) {
            Table table = Example.table(shard.schema());
            for (OutboxEntry entry : shard.outbox(feed, sequence)) {
                assertThat(entry.sequence()).isEqualTo(++sequence);
                if (!(entry instanceof OutboxEntry.Change change)) {
                    continue;
                }
                for (int target : change.targets()) {
                    List<String> before = derive(table, target, Collections.singletonList(change.before()));
                    List<String> after = derive(table, target, Collections.singletonList(change.after()));
                    assertThat(after).as("a change that changes nothing").isNotEqualTo(before);
                    before.forEach(old -> assertThat(held(target).remove(old)).isTrue());
                    after.forEach(added -> assertThat(held(target).add(added)).isTrue());
                    assertThat(shard.shard().outbox(feed).frontier(target, Footprint.ofAll(target)))
                            .isGreaterThanOrEqualTo(sequence);
                }
            }
            if (sequence % 7 == 0) {
                shard.apply(new Command.Trim(feed, sequence));
            }
        }
    }

    private List<Mutation> randomBatch() {
        return Stream.generate(this::randomMutation)
                .limit(1 + random.nextInt(3))
                .toList();
    }

    private Mutation randomMutation() {
        int p = random.nextInt(3);
        int c = random.nextInt(8);
        long timestamp = step / 3 - random.nextInt(random.nextInt(4) == 0 ? 30 : 3);
        int ttl = random.nextInt(4) == 0 ? 1 + random.nextInt(4) : 0;
        Edit edit = Example.set(random.nextBoolean() ? A : B, random.nextInt(5) == 0 ? null : random.nextInt(3));
        return switch (random.nextInt(24)) {
            case 0 -> Example.deletePartition(p, timestamp);
            case 1, 2, 3 -> {
                byte[] last = Example.key(p, c + random.nextInt(5) - 1).bytes();
                byte[] end = random.nextBoolean() ? last : KeyRange.after(last);
                yield new Mutation.RangeDelete(
                        TABLE.id(), new KeyRange(Example.key(p, c).bytes(), end), timestamp);
            }
            case 4, 5 -> new RowWrite(TABLE.id(), Example.key(p, c), RowWrite.Kind.DELETE, timestamp, 0, List.of());
            case 6, 7 ->
                new RowWrite(
                        TABLE.id(),
                        RowKey.ofStatic(Example.partition(p)),
                        RowWrite.Kind.UPDATE,
                        timestamp,
                        ttl,
                        List.of(Example.set(S, c == 0 ? null : c)));
            case 8, 9, 10, 11, 12, 13 ->
                new RowWrite(TABLE.id(), Example.key(p, c), RowWrite.Kind.UPDATE, timestamp, ttl, List.of(edit));
            default -> Example.insert(p, c, timestamp, ttl, edit);
        };
    }
}
