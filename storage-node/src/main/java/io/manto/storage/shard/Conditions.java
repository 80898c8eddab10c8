package io.manto.storage.shard;

import static java.util.Objects.requireNonNull;

import io.manto.core.command.Condition;
import io.manto.core.command.Mutation;
import io.manto.core.command.Outcome;
import io.manto.core.error.MantoException;
import io.manto.core.key.RowKey;
import io.manto.core.row.Cell;
import io.manto.core.row.Row;
import io.manto.core.schema.Table;
import io.manto.storage.shard.table.StoredTable;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Judges an IF clause. */
final class Conditions {
    private Conditions() {}

    /** Applied if all hold. */
    static Outcome check(Tables tables, List<Condition> conditions, List<Mutation> mutations) {
        StoredTable stored = tables.table(conditions.get(0).tableId());
        if (stored == null) {
            return new Outcome.Refused("The table has been dropped");
        }
        Table table = stored.table();
        Map<RowKey, Row> rows = new TreeMap<>((left, right) -> Arrays.compareUnsigned(left.bytes(), right.bytes()));
        for (Condition condition : conditions) {
            rows.computeIfAbsent(condition.key(), key -> stored.tidy(stored.load(key)));
        }
        try {
            if (allHold(table, conditions, rows)) {
                return Outcome.APPLIED;
            }
        } catch (RuntimeException e) {
            return new Outcome.Refused(MantoException.from(e).getMessage());
        }
        return new Outcome.NotApplied(witnesses(stored, rows.values(), mutations));
    }

    private static boolean allHold(Table table, List<Condition> conditions, Map<RowKey, Row> rows) {
        for (Condition condition : conditions) {
            if (!condition.holds(table, requireNonNull(rows.get(condition.key())))) {
                return false;
            }
        }
        return true;
    }

    /**
     * What Cassandra would have read: the named rows that are live or, if only the static row is named, the partition's
     * first. Each has its static cells, and the static row stands alone if there is no other. For a write to the static
     * row alone it reads no other cells, and so finds only rows that an INSERT keeps alive.
     */
    private static List<Row> witnesses(StoredTable stored, Collection<Row> named, List<Mutation> mutations) {
        Table table = stored.table();
        byte[] partition = named.iterator().next().key().partitionPrefix();
        RowKey staticKey = RowKey.ofStatic(partition);
        Row statics = table.hasStatics() ? stored.tidy(stored.load(staticKey)) : Row.empty(staticKey);
        List<Row> clustered =
                named.stream().filter(row -> !row.key().isStatic()).toList();
        boolean onlyStatics = mutations.stream()
                .allMatch(mutation -> mutation instanceof Mutation.RowWrite write
                        && write.key().isStatic());
        Predicate<Row> visible =
                row -> !onlyStatics || row.cells(Cell.LIVENESS).stream().anyMatch(Cell::isLive);
        List<Row> live = (clustered.isEmpty() ? stored.firstLiveRow(partition, visible).stream() : clustered.stream())
                .filter(row -> row.isLive(table))
                .map(row -> row.withStatics(statics))
                .toList();
        return live.isEmpty() && statics.isLive(table) ? List.of(statics) : live;
    }
}
