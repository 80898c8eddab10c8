package io.manto.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.manto.core.aggregate.AggregateCall;
import io.manto.core.aggregate.AggregateFunction;
import io.manto.core.command.DerivedWrite;
import io.manto.core.command.OutboxEntry;
import io.manto.core.key.RowKey;
import io.manto.core.key.ShardMap;
import io.manto.core.predicate.Predicate;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.schema.ViewDefinition;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ViewsTest {
    private static final ShardMap SHARDS = ShardMap.even(4);
    private static final Column ID = Column.partitionKey(0, "id", ScalarType.INT, 0);
    private static final Column TEAM = Column.regular(1, "team", ScalarType.TEXT);
    private static final Column POINTS = Column.regular(2, "points", ScalarType.INT);
    private static final Column NOTE = Column.regular(3, "note", ScalarType.TEXT);
    private static final Column TEAM_AS_KEY = Column.partitionKey(TEAM.id(), "team", ScalarType.TEXT, 0);

    private static final Table TICKETS = Table.builder(1, "ks", "tickets")
            .columns(List.of(ID, TEAM, POINTS, NOTE))
            .build();
    private static final Table BY_TEAM = Table.builder(2, "ks", "by_team")
            .columns(List.of(TEAM_AS_KEY, Column.clustering(ID.id(), "id", ScalarType.INT, 0, false), POINTS))
            .view(new ViewDefinition(TICKETS.id(), false, "", Predicate.ALWAYS, false, List.of()))
            .build();
    private static final Table TOTALS = Table.builder(3, "ks", "totals")
            .columns(List.of(TEAM_AS_KEY, Column.regular(4, "total", ScalarType.INT)))
            .view(new ViewDefinition(
                    TICKETS.id(),
                    false,
                    "",
                    Predicate.ALWAYS,
                    true,
                    List.of(new ViewDefinition.Aggregate(4, new AggregateCall(AggregateFunction.SUM, POINTS.id())))))
            .build();
    private static final Schema SCHEMA =
            Schema.EMPTY.edit().put(TICKETS).put(BY_TEAM).put(TOTALS).build();

    @Test
    void aRowArrivesMovesAndGoes() {
        assertThat(writes(BY_TEAM, null, ticket("web", 3, "a"))).containsExactly("put web 3");
        assertThat(writes(BY_TEAM, ticket("web", 3, "a"), ticket("web", 5, "a")))
                .containsExactly("put web 5");
        assertThat(writes(BY_TEAM, ticket("web", 3, "a"), ticket("data", 3, "a")))
                .containsExactly("delete web", "put data 3");
        assertThat(writes(BY_TEAM, ticket("web", 3, "a"), ticket(null, 3, "a"))).containsExactly("delete web");
        assertThat(writes(BY_TEAM, ticket("web", 3, "a"), null)).containsExactly("delete web");
    }

    @Test
    void aChangeThatTheViewCannotSeeWritesNothing() {
        assertThat(writes(BY_TEAM, ticket("web", 3, "a"), ticket("web", 3, "b")))
                .isEmpty();
        assertThat(writes(TOTALS, ticket("web", 3, "a"), ticket("web", 3, "b"))).isEmpty();
        assertThat(writes(BY_TEAM, ticket(null, 3, "a"), ticket(null, 5, "a"))).isEmpty();
    }

    @Test
    void anEmptyStringIsAGoodKey() {
        assertThat(writes(BY_TEAM, null, ticket("", 3, "a"))).containsExactly("put  3");
    }

    @Test
    void aRowJoinsItsNewGroupBeforeItLeavesItsOld() {
        assertThat(writes(TOTALS, ticket("web", 3, "a"), ticket("web", 5, "a")))
                .containsExactly("join web 5", "leave web 3");
    }

    @Test
    void aKeyThatCannotExistFailsTheViewOnEveryShard() {
        assertThat(writes(BY_TEAM, null, ticket("x".repeat(70_000), 3, "a")))
                .hasSize(SHARDS.count())
                .allMatch(write -> write.contains("Key length of 70000 is longer than maximum"));
    }

    private static Row ticket(String team, int points, String note) {
        Map<Column, byte[]> values =
                new HashMap<>(Map.of(ID, Values.ofInt(1), POINTS, Values.ofInt(points), NOTE, Values.ofText(note)));
        values.put(TEAM, team == null ? null : Values.ofText(team));
        return Row.of(TICKETS, values::get);
    }

    private static List<String> writes(Table view, Row before, Row after) {
        List<String> writes = new ArrayList<>();
        OutboxEntry change =
                new OutboxEntry.Change(1, SCHEMA.version(), TICKETS.id(), List.of(view.storageId()), before, after);
        new Views(SHARDS).newMapper().map(SCHEMA, change, (shard, write) -> writes.add(describe(shard, write)));
        return writes;
    }

    private static String describe(int shard, DerivedWrite write) {
        if (write instanceof DerivedWrite.PutRow put) {
            assertThat(put.row().cells(NOTE.id())).isEmpty();
            return "put " + team(shard, put.row().key()) + ' '
                    + Values.toInt(put.row().value(POINTS));
        }
        if (write instanceof DerivedWrite.DeleteRow delete) {
            return "delete " + team(shard, new RowKey(delete.rowKey(), new byte[0][]));
        }
        if (write instanceof DerivedWrite.Contribution given) {
            return (given.joins() ? "join " : "leave ")
                    + team(shard, given.group())
                    + ' '
                    + Values.toInt(given.values().get(0));
        }
        return write.toString();
    }

    private static String team(int shard, RowKey key) {
        assertThat(SHARDS.range(shard).contains(key.bytes())).isTrue();
        return Values.toText(key.partitionValue(0));
    }
}
