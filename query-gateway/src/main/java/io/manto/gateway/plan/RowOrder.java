package io.manto.gateway.plan;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.cql.syntax.Ordering;
import io.manto.cql.where.Where;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a query gets the order that it asks for.
 *
 * @param index whose order it is, or null for the order of the primary key
 * @param sortColumns if any, the gateway sorts the rows of several partitions by these clustering columns
 */
public record RowOrder(@Nullable Index index, boolean reversed, List<Column> sortColumns) {
    private static final RowOrder NATURAL = new RowOrder(null, false, List.of());

    static RowOrder of(List<Ordering> orderings, Table table, Where where, UsableIndexes indexes) {
        Map<Column, Boolean> descending = new LinkedHashMap<>();
        orderings.forEach(ordering -> descending.put(table.column(ordering.column()), ordering.descending()));
        if (descending.isEmpty()) {
            return NATURAL;
        }
        List<Column> columns = List.copyOf(descending.keySet());
        String obstacle = obstacleToKeyOrder(columns, table, where);
        if (obstacle != null) {
            Index index = indexes.ordering(columns.get(0))
                    .filter(found -> columns.size() == 1)
                    .orElseThrow(() -> INVALID.exception(
                            "%s (any one column with a local index can also give the order)", obstacle));
            return new RowOrder(index, descending.containsValue(true), List.of());
        }
        Set<Boolean> reversed = new HashSet<>();
        descending.forEach((column, wanted) -> reversed.add(wanted != column.descending()));
        if (reversed.size() > 1) {
            throw INVALID.exception("Unsupported order by relation");
        }
        return new RowOrder(null, reversed.contains(true), where.hasPartitionIn() ? columns : List.of());
    }

    private static @Nullable String obstacleToKeyOrder(List<Column> columns, Table table, Where where) {
        if (!where.namesPartitions()) {
            return "ORDER BY is only supported when the partition key is restricted by an EQ or an IN.";
        }
        int next = 0;
        for (Column column : columns) {
            if (column.kind() != Column.Kind.CLUSTERING) {
                return "Order by is currently only supported on the clustered columns of the PRIMARY KEY, got "
                        + column.name();
            }
            if (column.position() < next
                    || !where.equalColumns().containsAll(table.clustering().subList(next, column.position()))) {
                return "Order by currently only supports the ordering of columns following their declared order in the PRIMARY KEY";
            }
            next = column.position() + 1;
        }
        return null;
    }

    public boolean sortsAtGateway() {
        return !sortColumns.isEmpty();
    }

    /** By the {@link #sortColumns}. */
    public Comparator<Row> comparator() {
        Comparator<Row> order = sortColumns.stream()
                .map(RowOrder::storedOrder)
                .reduce(Comparator::thenComparing)
                .orElseThrow();
        return reversed ? order.reversed() : order;
    }

    private static Comparator<Row> storedOrder(Column column) {
        Comparator<byte[]> values = column.descending() ? column.type().reversed() : column.type();
        return Comparator.comparing(row -> row.value(column), Comparator.nullsFirst(values));
    }
}
