package io.manto.cql.ddl;

import static io.manto.core.error.ErrorCode.INVALID;
import static java.util.stream.Collectors.joining;

import io.manto.core.aggregate.AggregateCall;
import io.manto.core.aggregate.AggregateFunction;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.schema.ViewDefinition;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.cql.syntax.Expression;
import io.manto.cql.syntax.Select;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A view's columns: its key, and then either copies of its table's columns or, under GROUP BY, aggregates of them. */
record ViewColumns(List<Column> columns, List<ViewDefinition.Aggregate> aggregates) {
    static ViewColumns of(String view, Table base, List<Column> key, Select query) {
        Map<String, Column> columns = new LinkedHashMap<>();
        key.forEach(column -> columns.put(column.name(), column));
        return query.groupBy().isEmpty() ? copies(view, base, columns, query) : groups(view, base, columns, query);
    }

    static void requireNotStatic(Column column, String view) {
        if (column.isStatic()) {
            throw INVALID.exception("Cannot include static column '%s' in materialized view '%s'", column.name(), view);
        }
    }

    private static ViewColumns copies(String view, Table base, Map<String, Column> columns, Select query) {
        List<Column> selected = query.selectors().isEmpty()
                ? base.columns()
                : query.selectors().stream()
                        .map(selector -> plainColumn(selector, base))
                        .toList();
        selected.forEach(column -> requireNotStatic(column, view));
        String missing = base.primaryKey().stream()
                .map(Column::name)
                .filter(name -> !columns.containsKey(name))
                .collect(joining(", "));
        if (!missing.isEmpty()) {
            throw INVALID.exception(
                    "Cannot create materialized view '%s' without primary key columns %s from base table '%s'",
                    view, missing, base.name());
        }
        selected.forEach(column -> columns.putIfAbsent(column.name(), column));
        return new ViewColumns(List.copyOf(columns.values()), List.of());
    }

    private static Column plainColumn(Select.Selector selector, Table base) {
        if (!(selector.expression() instanceof Expression.ColumnName column)) {
            throw INVALID.exception(
                    "Can only select columns by name when defining a materialized view, or aggregates under GROUP BY");
        }
        if (selector.alias() != null) {
            throw INVALID.exception("Cannot use aliases when defining a materialized view, except for aggregates");
        }
        return base.column(column.name());
    }

    private static ViewColumns groups(String view, Table base, Map<String, Column> columns, Select query) {
        Set<String> key = Set.copyOf(columns.keySet());
        List<String> groups = query.groupBy().stream()
                .map(group -> argument(group, base).name())
                .toList();
        if (groups.size() != key.size() || !key.equals(Set.copyOf(groups))) {
            throw INVALID.exception("The PRIMARY KEY of view '%s' must hold exactly its GROUP BY columns", view);
        }
        if (query.selectors().isEmpty()) {
            throw INVALID.exception("A view with GROUP BY cannot select *: name its key columns and aggregates");
        }
        List<ViewDefinition.Aggregate> aggregates = new ArrayList<>();
        for (Select.Selector selector : query.selectors()) {
            AggregateCall call = call(selector.expression(), base);
            if (call == null) {
                requireGrouped(plainColumn(selector, base), key);
                continue;
            }
            Column column =
                    aggregateColumn(base.nextColumnId() + aggregates.size(), call, selector.alias(), base, view);
            if (columns.put(column.name(), column) != null) {
                throw INVALID.exception(
                        "Duplicate column '%s' in materialized view '%s'. Name it with AS", column.name(), view);
            }
            aggregates.add(new ViewDefinition.Aggregate(column.id(), call));
        }
        return new ViewColumns(List.copyOf(columns.values()), aggregates);
    }

    private static void requireGrouped(Column column, Set<String> key) {
        if (!key.contains(column.name())) {
            throw INVALID.exception("Column '%s' must be in GROUP BY, or inside an aggregate", column.name());
        }
    }

    /** Null if the expression is not an aggregate. */
    private static @Nullable AggregateCall call(Expression expression, Table base) {
        if (expression instanceof Expression.CountRows) {
            return new AggregateCall(AggregateFunction.COUNT, AggregateCall.ROWS);
        }
        if (!(expression instanceof Expression.FunctionCall call)
                || call.arguments().size() != 1
                || !call.function().keyspaceOr("system").equals("system")) {
            return null;
        }
        Expression argument = call.arguments().get(0);
        return AggregateFunction.named(call.function().name())
                .map(function -> function == AggregateFunction.COUNT && isConstant(argument)
                        ? new AggregateCall(function, AggregateCall.ROWS)
                        : new AggregateCall(function, argument(argument, base).id()))
                .orElse(null);
    }

    private static boolean isConstant(Expression expression) {
        return expression instanceof Expression.Literal literal && literal.kind() != Expression.Literal.Kind.NULL;
    }

    private static Column argument(Expression expression, Table base) {
        if (!(expression instanceof Expression.ColumnName column)) {
            throw INVALID.exception("A view can group and aggregate columns, but not expressions");
        }
        return base.column(column.name());
    }

    private static Column aggregateColumn(int id, AggregateCall call, @Nullable String alias, Table base, String view) {
        AggregateFunction function = call.function();
        if (alias != null) {
            NameRules.checkColumn(alias);
        }
        if (call.columnId() == AggregateCall.ROWS) {
            return Column.regular(id, alias != null ? alias : function.toString(), ScalarType.BIGINT);
        }
        Column argument = base.column(call.columnId());
        requireNotStatic(argument, view);
        CqlType type = function.resultType(argument.type()).freeze();
        if (type.referencesDuration()) {
            throw INVALID.exception("Durations have no order, so %s(%s) has no meaning", function, argument.name());
        }
        return Column.regular(id, alias != null ? alias : function + "_" + argument.name(), type);
    }
}
