package io.manto.cql.select;

import io.manto.core.error.ErrorCode;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.cql.syntax.Expression;
import io.manto.cql.syntax.Select;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.TermCompiler;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * GROUP BY: the partition key and then clustering columns in order, so that a group's rows are read together.
 *
 * @param keys what must be equal besides the partition. The last may be a function that keeps its column's order.
 */
record Grouping(List<Selector> keys) {
    private static final Set<String> MONOTONIC = Set.of(
            "floor",
            "todate",
            "to_date",
            "totimestamp",
            "to_timestamp",
            "tounixtimestamp",
            "to_unix_timestamp",
            "mintimeuuid",
            "min_timeuuid",
            "maxtimeuuid",
            "max_timeuuid");

    static Grouping compile(Select select, Table table, TermCompiler terms, Set<Column> restrictedByEquality) {
        Iterator<Column> keyColumns = table.primaryKey().iterator();
        List<Selector> keys = new ArrayList<>();
        Column column = null;
        for (int i = 0; i < select.groupBy().size(); i++) {
            Expression written = select.groupBy().get(i);
            SelectorCompiler compiler = new SelectorCompiler(table, terms);
            Selector key = compiler.compile(written, null);
            column = columnOf(written, compiler, i == select.groupBy().size() - 1);
            skipTo(column, keyColumns, restrictedByEquality);
            if (column.kind() == Column.Kind.CLUSTERING) {
                table.clustering()
                        .subList(keys.size(), column.position())
                        .forEach(skipped -> keys.add(Selector.of(skipped)));
                keys.add(key);
            } else if (!(written instanceof Expression.ColumnName)) {
                throw ErrorCode.INVALID.exception(
                        "Functions are not supported on the partition key in the GROUP BY clause");
            }
        }
        if (keyColumns.hasNext() && keyColumns.next().kind() == Column.Kind.PARTITION_KEY) {
            throw ErrorCode.INVALID.exception("Group by is not supported on only a part of the partition key");
        }
        if (select.distinct() && !keys.isEmpty()) {
            throw ErrorCode.INVALID.exception(
                    "Grouping on clustering columns is not allowed for SELECT DISTINCT queries");
        }
        return new Grouping(keys);
    }

    private static Column columnOf(Expression written, SelectorCompiler compiler, boolean last) {
        if (!(written instanceof Expression.ColumnName) && !last) {
            throw ErrorCode.INVALID.exception(
                    "Functions are only supported on the last element of the GROUP BY clause");
        }
        if (!isMonotonic(written)) {
            throw ErrorCode.INVALID.exception(
                    "Only monotonic functions are supported in the GROUP BY clause. Got: %s", compiler.nameOf(written));
        }
        Column column = compiler.inputs().get(0);
        if (!column.isPrimaryKey()) {
            throw ErrorCode.INVALID.exception(
                    "Group by is currently only supported on the columns of the PRIMARY KEY, got %s. A materialized view can group by any column",
                    column.name());
        }
        return column;
    }

    private static boolean isMonotonic(Expression written) {
        if (written instanceof Expression.FunctionCall call) {
            return MONOTONIC.contains(call.function().name())
                    && isMonotonic(call.arguments().get(0))
                    && call.arguments().stream().skip(1).noneMatch(SelectorCompiler::readsRows);
        }
        return written instanceof Expression.ColumnName;
    }

    private static void skipTo(Column wanted, Iterator<Column> keyColumns, Set<Column> skippable) {
        while (keyColumns.hasNext()) {
            Column next = keyColumns.next();
            if (next.equals(wanted)) {
                return;
            }
            if (!skippable.contains(next)) {
                break;
            }
        }
        throw ErrorCode.INVALID.exception(
                "Group by currently only support groups of columns following their declared order in the PRIMARY KEY");
    }

    boolean same(Row first, Row row, Bindings bindings) {
        boolean same = first.key().inSamePartition(row.key());
        for (int i = 0; i < keys.size() && same; i++) {
            Selector key = keys.get(i);
            byte[] left = key.evaluate(Selector.Input.of(first, bindings));
            byte[] right = key.evaluate(Selector.Input.of(row, bindings));
            same = (left == null || right == null)
                    ? left == null && right == null
                    : key.type().compare(left, right) == 0;
        }
        return same;
    }
}
