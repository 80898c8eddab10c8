package io.manto.storage.shard;

import static io.manto.storage.shard.Example.A;
import static io.manto.storage.shard.Example.P;
import static io.manto.storage.shard.Example.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.manto.core.aggregate.AggregateCall;
import io.manto.core.aggregate.AggregateFunction;
import io.manto.core.command.Command;
import io.manto.core.command.DerivedWrite;
import io.manto.core.command.Parcel;
import io.manto.core.key.RowKey;
import io.manto.core.predicate.Predicate;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.core.schema.ViewDefinition;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import io.manto.storage.layout.Section;
import io.manto.storage.store.Snapshot;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A value that keeps changing leaves nothing behind for a lookup to step over, even before any merge. */
class ChurnTest {
    private static final int CHANGES = 3000;
    /** A leaf of the write buffer sheds its cancelled entries a few at a time. */
    private static final int FEW_ENTRIES = 64;

    private TestShard shard;

    @BeforeEach
    void open(@TempDir Path directory) {
        shard = new TestShard(directory, 16 << 20);
        shard.alter(empty -> Example.SCHEMA);
    }

    @AfterEach
    void close() {
        shard.close();
    }

    @Test
    void inALocalIndex() {
        int index = shard.alter(schema -> Example.withIndex(schema, Index.Kind.LOCAL, A));

        assertNoTrail(index, value -> shard.apply(Example.insert(1, 1, Example.set(A, value))));
    }

    @Test
    void inAGlobalIndex() {
        int index = shard.alter(schema -> Example.withIndex(schema, Index.Kind.GLOBAL, A));

        assertDeliveriesLeaveNoTrail(
                index,
                (value, present) -> new DerivedWrite.IndexEntry(
                        index, Values.ofInt(value), Example.key(1, 1).bytes(), present));
    }

    @Test
    void inAView() {
        int view = shard.alter(Example::withViewByA);

        assertDeliveriesLeaveNoTrail(view, (value, present) -> {
            Row row = Row.of(
                    shard.schema().findTable(view),
                    column -> Values.ofInt(column.name().equals("a") ? 1 : value));
            return present
                    ? new DerivedWrite.PutRow(view, row, true)
                    : new DerivedWrite.DeleteRow(view, row.key().bytes());
        });
    }

    @Test
    void inTheGroupsAndExtremesOfAnAggregateView() {
        Column most = Column.regular(10, "most", ScalarType.INT);
        List<ViewDefinition.Aggregate> aggregates =
                List.of(new ViewDefinition.Aggregate(most.id(), new AggregateCall(AggregateFunction.MAX, A.id())));
        int view = shard.alter(schema -> Example.withNew(
                schema,
                id -> Table.builder(id, "ks", "totals")
                        .columns(List.of(P, most))
                        .view(new ViewDefinition(TABLE.id(), false, "", Predicate.ALWAYS, true, aggregates))
                        .build()));

        assertDeliveriesLeaveNoTrail(view, (value, present) -> {
            RowKey group = Row.of(shard.schema().findTable(view), column -> Values.ofInt(value / 2))
                    .key();
            return new DerivedWrite.Contribution(view, group, present, List.of(Values.ofInt(value)));
        });
    }

    private void assertDeliveriesLeaveNoTrail(int storageId, BiFunction<Integer, Boolean, DerivedWrite> write) {
        assertNoTrail(storageId, value -> {
            shard.apply(new Command.Deliver("stream", List.of(new Parcel(value, 0, write.apply(value, true)))));
            if (value > 1) {
                shard.apply(new Command.Deliver(
                        "stream", List.of(new Parcel(value, 1, write.apply(value - 1, false)))));
            }
        });
    }

    private void assertNoTrail(int storageId, IntConsumer change) {
        for (int value = 1; value <= CHANGES; value++) {
            change.accept(value);
        }
        try (Snapshot snapshot = shard.store().snapshot()) {
            assertThat(snapshot.estimate(Section.firstKey(storageId), Section.firstKey(storageId + 1))
                            .entries())
                    .isBetween(1L, (long) FEW_ENTRIES);
        }
    }
}
