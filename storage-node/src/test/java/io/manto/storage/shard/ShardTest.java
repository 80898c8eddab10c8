package io.manto.storage.shard;

import static io.manto.core.command.Mutation.NO_TIMESTAMP;
import static io.manto.storage.shard.Example.A;
import static io.manto.storage.shard.Example.B;
import static io.manto.storage.shard.Example.C;
import static io.manto.storage.shard.Example.DATA;
import static io.manto.storage.shard.Example.P;
import static io.manto.storage.shard.Example.TABLE;
import static io.manto.storage.shard.Example.deletePartition;
import static io.manto.storage.shard.Example.insert;
import static io.manto.storage.shard.Example.intOf;
import static io.manto.storage.shard.Example.key;
import static io.manto.storage.shard.Example.set;
import static io.manto.storage.shard.Example.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import io.manto.core.aggregate.AggregateCall;
import io.manto.core.aggregate.AggregateFunction;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.command.Command;
import io.manto.core.command.Condition;
import io.manto.core.command.DerivedWrite;
import io.manto.core.command.DerivedWriteCodec;
import io.manto.core.command.Edit;
import io.manto.core.command.Feed;
import io.manto.core.command.Footprint;
import io.manto.core.command.Mutation;
import io.manto.core.command.OutboxEntry;
import io.manto.core.command.Outcome;
import io.manto.core.command.Parcel;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.core.index.IndexTerms;
import io.manto.core.key.Murmur3;
import io.manto.core.key.RowKey;
import io.manto.core.predicate.Predicate;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.schema.ViewDefinition;
import io.manto.core.type.ListType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShardTest {
    private static final long FAR_FUTURE = Long.MAX_VALUE / 2;

    private TestShard shard;

    @BeforeEach
    void open(@TempDir Path directory) {
        shard = new TestShard(directory, 64 << 10);
        shard.alter(empty -> Example.SCHEMA);
    }

    @AfterEach
    void close() {
        shard.close();
    }

    @Test
    void logOrderWinsAmongWritesWithoutTimestamps() {
        shard.apply(insert(1, 1, set(A, 9)), write(deletePartition(1, NO_TIMESTAMP)), insert(1, 2, set(A, 5)));
        shard.apply(insert(1, 2, set(A, 1)));
        assertThat(valuesOfA()).containsExactly(1);
    }

    @Test
    void anAppliedConditionalWriteTakesEffectWhateverTheTimestamps() {
        shard.apply(write(deletePartition(1, FAR_FUTURE)));
        assertThat(shard.apply(ifExists(false, insert(1, 1, 5, 0, set(A, 7))))).isInstanceOf(Outcome.Applied.class);
        assertThat(valuesOfA()).containsExactly(7);

        Outcome refused = shard.apply(ifExists(false, insert(1, 1, NO_TIMESTAMP, 0, set(A, 8))));
        assertThat(((Outcome.NotApplied) refused).rows())
                .map(row -> intOf(row, A))
                .containsExactly(7);

        shard.apply(ifExists(true, deletePartition(1, NO_TIMESTAMP)));
        assertThat(valuesOfA()).isEmpty();
    }

    @Test
    void aRefusedCommandWritesAndForwardsNothing() {
        Column list = Column.regular(6, "l", new ListType(ScalarType.INT, false));
        shard.alter(schema -> withColumns(schema, List.of(P, C, A, list)));
        List<Mutation> forwarded = List.of(insert(2, 2, 1, 0));
        List<Mutation> mutations =
                List.of(insert(1, 1, 1, 0, set(A, 1)), insert(1, 2, 1, 0, new Edit.SetAt(list.id(), 0, null)));

        assertThat(shard.apply(new Command.Write(mutations, List.of(), forwarded)))
                .isInstanceOf(Outcome.Refused.class);
        assertThat(valuesOfA()).isEmpty();
        assertThat(shard.outbox(Feed.BATCHES, 0)).isEmpty();

        shard.apply(new Command.Write(mutations.subList(0, 1), List.of(), forwarded));
        assertThat(shard.outbox(Feed.BATCHES, 0)).hasSize(1);
    }

    @Test
    void aTombstonePastGcGraceHasNoEffectEvenIfGraceIsThenRaised() {
        shard.alter(schema -> Example.withGcGrace(schema, 10));
        shard.apply(write(deletePartition(1, 100)));
        shard.pass(10);
        shard.apply(write(insert(1, 1, 50, 0, set(A, 1))));
        assertThat(valuesOfA()).isEmpty();
        shard.pass(1);
        shard.alter(schema -> Example.withGcGrace(schema, 1000));
        shard.apply(write(insert(1, 1, 50, 0, set(A, 2))));
        assertThat(valuesOfA()).containsExactly(2);
    }

    @Test
    void aTermThatIsTooLongFailsItsIndexAlone() {
        int onData = shard.alter(schema -> Example.withIndex(schema, Index.Kind.LOCAL, DATA));
        int onA = shard.alter(schema -> Example.withIndex(schema, Index.Kind.LOCAL, A));
        shard.apply(insert(1, 1, set(A, 1), new Edit.Assign(DATA.id(), new byte[Limits.KEY_BYTES + 1])));
        shard.store().flush();
        shard.crashAndRecover();

        Holdings holdings = shard.shard().holdings();
        assertThatThrownBy(() -> holdings.usable(onData)).hasMessageContaining("Cannot index value of size 65536");
        assertThat(shard.entries(holdings.usableIndex(onA))).hasSize(1);
        assertThat(valuesOfA()).containsExactly(1);
    }

    @Test
    void droppingTheOnlyLiveColumnOfARowLeavesItsIndexConsistent() {
        int onC = shard.alter(schema -> Example.withIndex(schema, Index.Kind.LOCAL, C));
        shard.apply(write(
                new Mutation.RowWrite(TABLE.id(), key(1, 1), Mutation.RowWrite.Kind.UPDATE, 1, 0, List.of(set(B, 1)))));
        shard.store().flush();
        shard.alter(schema -> withColumns(schema, List.of(P, C, A)));
        shard.apply(insert(1, 1, set(A, 1), set(B, 2)), write(deletePartition(1, NO_TIMESTAMP)));
        assertThat(shard.entries(shard.shard().holdings().usableIndex(onC))).isEmpty();
    }

    @Test
    void aPartitionLargerThanTheBufferGivesOneChangeARow() {
        shard.alter(Example::withViewByA);
        for (int c = 0; c < 5000; c++) {
            shard.apply(insert(1, c, set(A, c)));
        }
        long inserted = shard.shard().outbox(Feed.VIEWS).end();
        shard.apply(write(deletePartition(1, NO_TIMESTAMP)));

        assertThat(valuesOfA()).isEmpty();
        assertThat(shard.outbox(Feed.VIEWS, inserted))
                .hasSize(5000)
                .allMatch(entry -> ((OutboxEntry.Change) entry).after() == null);
    }

    @Test
    void aFrontierIsTheLastChangeThatTouchedItsPartitionOrTerm() {
        int view = shard.alter(Example::withViewByA);
        int index = shard.alter(schema -> Example.withIndex(schema, Index.Kind.GLOBAL, A));
        IntFunction<List<Long>> frontiers = a -> {
            byte[] value = Values.ofInt(a);
            byte[] term = IndexTerms.term(A, shard.shard().holdings().usableIndex(index), value);
            return List.of(
                    shard.shard().outbox(Feed.VIEWS).frontier(view, Footprint.ofPartition(view, Murmur3.token(value))),
                    shard.shard()
                            .outbox(Feed.INDEXES)
                            .frontier(index, Footprint.ofPartition(index, Murmur3.token(term))));
        };
        // The end of each build is entry 1.
        shard.apply(insert(1, 1, set(A, 10)), insert(1, 2, set(A, 20)), insert(1, 1, set(A, 30)));

        assertThat(frontiers.apply(10)).containsOnly(4L);
        assertThat(frontiers.apply(20)).containsOnly(3L);
        assertThat(frontiers.apply(30)).containsOnly(4L);
        assertThat(frontiers.apply(40)).containsOnly(0L);

        shard.store().flush();
        shard.crashAndRecover();
        assertThat(frontiers.apply(40)).containsOnly(4L);
    }

    @Test
    void spaceComesBackAfterTruncateAndTrim() {
        int view = shard.alter(Example::withViewByA);
        for (int c = 0; c < 500; c++) {
            shard.apply(insert(1, c, set(A, c), new Edit.Assign(DATA.id(), new byte[2000])));
        }
        shard.store().idle();
        long full = shard.store().diskBytes();
        shard.alter(schema ->
                Example.truncated(schema.edit().remove(schema.findTable(view)).build()));
        shard.apply(
                new Command.Trim(Feed.VIEWS, shard.shard().outbox(Feed.VIEWS).end()));
        shard.store().idle();
        assertThat(shard.store().diskBytes()).isLessThan(full / 10);
        assertThatThrownBy(() -> shard.shard().holdings().usable(TABLE.storageId()))
                .isInstanceOfSatisfying(
                        MantoException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.SCHEMA_CHANGED));
    }

    @Test
    void fragmentsSurviveARestartAndRepeatsAreDropped() {
        int view = shard.alter(Example::withViewByA);
        Row row = Row.of(shard.schema().findTable(view), column -> Values.ofInt(1));
        ByteWriter out = new ByteWriter();
        DerivedWriteCodec.write(out, new DerivedWrite.PutRow(view, row, true));
        byte[] whole = out.toArray();
        Parcel head = new Parcel(1, 0, new DerivedWrite.Fragment(Arrays.copyOf(whole, 9), false));
        Parcel tail = new Parcel(1, 1, new DerivedWrite.Fragment(Arrays.copyOfRange(whole, 9, whole.length), true));

        deliver(head);
        shard.store().flush();
        shard.crashAndRecover();
        deliver(head, tail);
        assertThat(shard.liveRows(view)).map(Row::key).containsExactly(row.key());

        deliver(new Parcel(2, 0, new DerivedWrite.DeleteRow(view, row.key().bytes())));
        deliver(head, tail);
        assertThat(shard.liveRows(view)).isEmpty();
    }

    @Test
    void anAggregateViewFollowsItsContributions() {
        List<AggregateFunction> functions =
                List.of(AggregateFunction.SUM, AggregateFunction.MIN, AggregateFunction.MAX);
        List<Column> columns = new ArrayList<>(List.of(P));
        List<ViewDefinition.Aggregate> aggregates = new ArrayList<>();
        for (AggregateFunction function : functions) {
            columns.add(Column.regular(10 + columns.size(), function.toString(), ScalarType.INT));
            aggregates.add(
                    new ViewDefinition.Aggregate(Iterables.getLast(columns).id(), new AggregateCall(function, A.id())));
        }
        int view = shard.alter(schema -> Example.withNew(
                schema,
                id -> Table.builder(id, "ks", "totals")
                        .columns(columns)
                        .view(new ViewDefinition(TABLE.id(), false, "", Predicate.ALWAYS, true, aggregates))
                        .build()));
        RowKey group = RowKey.of(shard.schema().findTable(view), new byte[][] {Values.ofInt(1)}, new byte[0][]);

        Random random = new Random(1);
        List<Integer> members = new ArrayList<>();
        for (int sequence = 1; sequence <= 1000; sequence++) {
            boolean joins = members.isEmpty() || random.nextInt(100) < 45;
            int value = joins ? random.nextInt(9) - 4 : members.remove(random.nextInt(members.size()));
            if (joins) {
                members.add(value);
            }
            Parcel parcel = new Parcel(
                    sequence,
                    0,
                    new DerivedWrite.Contribution(view, group, joins, Collections.nCopies(3, Values.ofInt(value))));
            deliver(parcel, parcel);

            List<Integer> expected = members.isEmpty()
                    ? List.of()
                    : List.of(
                            members.stream().reduce(0, Integer::sum),
                            Collections.min(members),
                            Collections.max(members));
            assertThat(shard.liveRows(view).stream()
                            .flatMap(row -> columns.stream().skip(1).map(column -> intOf(row, column))))
                    .containsExactlyElementsOf(expected);
        }
    }

    private void deliver(Parcel... parcels) {
        shard.apply(new Command.Deliver("stream", List.of(parcels)));
    }

    private List<Integer> valuesOfA() {
        return shard.liveRows(TABLE.id()).stream().map(row -> intOf(row, A)).toList();
    }

    private static Command ifExists(boolean expected, Mutation mutation) {
        return new Command.Write(
                List.of(mutation), List.of(new Condition.Exists(TABLE.id(), key(1, 1), expected)), List.of());
    }

    private static Schema withColumns(Schema schema, List<Column> columns) {
        return schema.edit()
                .put(Example.table(schema).toBuilder().columns(columns).build())
                .build();
    }
}
