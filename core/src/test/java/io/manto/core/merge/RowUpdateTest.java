package io.manto.core.merge;

import static io.manto.core.command.Mutation.RowWrite.Kind.DELETE;
import static io.manto.core.command.Mutation.RowWrite.Kind.INSERT;
import static io.manto.core.command.Mutation.RowWrite.Kind.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import io.manto.core.command.Edit;
import io.manto.core.command.Mutation.RowWrite;
import io.manto.core.key.RowKey;
import io.manto.core.row.Row;
import io.manto.core.row.RowCodec;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.Composites;
import io.manto.core.type.ListType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.SetType;
import io.manto.core.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RowUpdateTest {
    private static final long NOW = 1000;
    private static final Column VALUE = Column.regular(1, "v", ScalarType.INT);
    private static final Column LIST = Column.regular(2, "l", new ListType(ScalarType.INT, false));
    private static final Column SET = Column.regular(3, "s", new SetType(ScalarType.INT, false));
    private static final Column COUNTER = Column.regular(4, "c", ScalarType.COUNTER);
    private static final Table TABLE = Table.builder(1, "ks", "t")
            .columns(List.of(Column.partitionKey(0, "k", ScalarType.INT, 0), VALUE, LIST, SET, COUNTER))
            .build();
    private static final RowKey KEY = RowKey.of(TABLE, new byte[][] {Values.ofInt(1)}, new byte[0][]);

    private Row row = Row.empty(KEY);

    @Test
    void aTieGoesToTheGreaterBytesThenToTheExpiringCellThenToTheTombstone() {
        apply(update(5, assign(-1)));
        apply(update(5, assign(7)));
        assertThat(row.value(VALUE)).isEqualTo(Values.ofInt(-1));
        apply(write(UPDATE, 5, 20, assign(3)));
        apply(write(UPDATE, 5, 10, assign(4)));
        assertThat(row.value(VALUE)).isEqualTo(Values.ofInt(3));
        apply(update(5, new Edit.Assign(VALUE.id(), null)));
        apply(write(UPDATE, 5, 99, assign(9)));
        assertThat(row.value(VALUE)).isNull();
    }

    @Test
    void onlyAnInsertKeepsARowAliveWithoutValues() {
        apply(update(1, assign(1)), update(2, new Edit.Delete(VALUE.id())));
        assertThat(row.isLive(TABLE)).isFalse();
        apply(write(INSERT, 1, 0));
        assertThat(row.isLive(TABLE)).isTrue();
        apply(write(DELETE, 1, 0));
        assertThat(row.isLive(TABLE)).isFalse();
    }

    @Test
    void assigningACollectionSparesElementsOfItsOwnTimestampAndDeletingDoesNot() {
        apply(update(4, addToSet(1)), update(5, addToSet(2)));
        apply(update(5, new Edit.Assign(SET.id(), Composites.packElements(ints(3)))));
        assertThat(elements(SET)).containsExactly(2, 3);
        apply(update(5, new Edit.Delete(SET.id())));
        assertThat(row.value(SET)).isNull();
    }

    @Test
    void listsGrowAtBothEndsAndABatchSeesThemAsTheyWere() {
        apply(update(1, new Edit.Append(LIST.id(), ints(3, 4, 3))), update(1, new Edit.Prepend(LIST.id(), ints(1, 2))));
        assertThat(elements(LIST)).containsExactly(1, 2, 3, 4, 3);
        apply(
                update(2, new Edit.Append(LIST.id(), ints(3))),
                update(2, new Edit.Discard(LIST.id(), ints(3))),
                update(2, new Edit.SetAt(LIST.id(), 0, null)),
                update(2, new Edit.SetAt(LIST.id(), 1, Values.ofInt(9))));
        assertThat(elements(LIST)).containsExactly(9, 4, 3);
        assertThatThrownBy(() -> apply(update(3, new Edit.SetAt(LIST.id(), 3, null))))
                .hasMessage("List index 3 out of bound, list has size 3");
    }

    @Test
    void aCounterDeletedByNameStaysDeletedUntilItsRowIs() {
        apply(update(2, increment(5)), update(1, increment(-2)));
        assertThat(row.value(COUNTER)).isEqualTo(Values.ofLong(3));
        apply(update(3, new Edit.Delete(COUNTER.id())));
        apply(update(4, increment(1)));
        assertThat(row.value(COUNTER)).isNull();
        apply(write(DELETE, 5, 0));
        apply(update(6, increment(8)));
        assertThat(row.value(COUNTER)).isEqualTo(Values.ofLong(8));
    }

    @Test
    void anExpiredCellHidesOlderWritesUntilItIsPurged() {
        apply(write(INSERT, 5, 10, assign(1)));
        assertThat(Aging.nextDeadline(row)).isEqualTo(NOW + 10);
        assertThat(Aging.expire(row, NOW + 9).isLive(TABLE)).isTrue();
        row = Aging.tidy(TABLE, Aging.expire(row, NOW + 10), NOW);
        apply(write(INSERT, 4, 0, assign(2)));
        assertThat(row.isLive(TABLE)).isFalse();
        row = Aging.tidy(TABLE, row, NOW + 1);
        apply(write(INSERT, 4, 0, assign(2)));
        assertThat(row.value(VALUE)).isEqualTo(Values.ofInt(2));
    }

    @Test
    void editsOfDroppedColumnsAreLeftOut() {
        apply(update(1, new Edit.Assign(77, Values.ofInt(1))));
        assertThat(row.cells()).isEmpty();
    }

    @Test
    void theOrderAndBatchingOfWritesDoNotMatter() {
        for (int seed = 0; seed < 500; seed++) {
            Random random = new Random(seed);
            List<RowWrite> writes = new ArrayList<>();
            while (writes.size() < 8) {
                writes.add(randomWrite(random));
            }
            row = Row.empty(KEY);
            apply(writes.toArray(RowWrite[]::new));
            byte[] batched = stored();

            Collections.shuffle(writes, random);
            row = Row.empty(KEY);
            writes.forEach(this::apply);
            assertThat(stored()).as("seed %d", seed).isEqualTo(batched);
        }
    }

    private static RowWrite randomWrite(Random random) {
        long timestamp = random.nextInt(4);
        int value = random.nextInt(3);
        Edit edit =
                switch (random.nextInt(6)) {
                    case 0 -> new Edit.Delete(random.nextBoolean() ? VALUE.id() : SET.id());
                    case 1 -> addToSet(value);
                    case 2 -> new Edit.Put(SET.id(), Values.ofInt(value), null);
                    case 3 -> new Edit.Assign(SET.id(), Composites.packElements(ints(value)));
                    default -> assign(value);
                };
        return random.nextInt(12) == 0
                ? write(DELETE, timestamp, 0)
                : write(random.nextBoolean() ? INSERT : UPDATE, timestamp, random.nextInt(3), edit);
    }

    private void apply(RowWrite... batch) {
        RowUpdate update = new RowUpdate(TABLE, row, NOW);
        for (RowWrite write : batch) {
            update.add(write, write.timestamp());
        }
        row = update.result(RowUpdate.NOT_DELETED);
    }

    private byte[] stored() {
        ByteWriter out = new ByteWriter();
        RowCodec.write(out, row);
        return out.toArray();
    }

    private List<Integer> elements(Column column) {
        return Composites.unpackElements(row.value(column)).stream()
                .map(Values::toInt)
                .toList();
    }

    private static RowWrite update(long timestamp, Edit edit) {
        return write(UPDATE, timestamp, 0, edit);
    }

    private static RowWrite write(RowWrite.Kind kind, long timestamp, int ttl, Edit... edits) {
        return new RowWrite(TABLE.id(), KEY, kind, timestamp, ttl, List.of(edits));
    }

    private static Edit assign(int value) {
        return new Edit.Assign(VALUE.id(), Values.ofInt(value));
    }

    private static Edit addToSet(int element) {
        return new Edit.Put(SET.id(), Values.ofInt(element), Bytes.EMPTY);
    }

    private static Edit increment(long delta) {
        return new Edit.Increment(COUNTER.id(), delta);
    }

    private static List<byte[]> ints(int... values) {
        return Arrays.stream(values).mapToObj(Values::ofInt).toList();
    }
}
