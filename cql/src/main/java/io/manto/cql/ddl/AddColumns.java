package io.manto.cql.ddl;

import static io.manto.core.error.ErrorCode.INVALID;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.cql.syntax.Alteration;
import io.manto.cql.syntax.Definition;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** ALTER TABLE ... ADD. A view that selects {@code *} gains the regular columns too. */
final class AddColumns {
    private AddColumns() {}

    static Table apply(Alteration.Add statement, Table table, Scope scope) {
        Map<String, Column> added = new LinkedHashMap<>();
        for (Definition definition : statement.definitions()) {
            String name = definition.name();
            CqlType type = DeclaredTypes.ofColumn(definition, table.keyspace(), scope.schema());
            if (table.findColumn(name) == null && !added.containsKey(name)) {
                Column column = CreateTable.column(table.nextColumnId() + added.size(), definition, type);
                check(column, table);
                added.put(name, column);
            } else if (!statement.ifNotExists()) {
                throw INVALID.exception("Column with name '%s' already exists", name);
            }
        }
        List<Column> regular =
                added.values().stream().filter(column -> !column.isStatic()).toList();
        for (Table view : scope.schema().viewsOf(table)) {
            if (requireNonNull(view.view()).allColumns()) {
                scope.editor().put(with(view, regular));
            }
        }
        return with(table, added.values());
    }

    private static Table with(Table table, Collection<Column> added) {
        return table.toBuilder()
                .columns(ImmutableList.copyOf(Iterables.concat(table.columns(), added)))
                .build();
    }

    private static void check(Column column, Table table) {
        if (column.isStatic() && table.clustering().isEmpty()) {
            throw INVALID.exception(
                    "Static columns are only useful (and thus allowed) if the table has at least one clustering column");
        }
        boolean counters = table.isCounter()
                || table.droppedColumns().stream().anyMatch(dropped -> dropped.type() == ScalarType.COUNTER);
        table.droppedColumns().stream()
                .filter(dropped -> dropped.name().equals(column.name()))
                .reduce((earlier, later) -> later)
                .ifPresent(dropped -> checkReturn(column, dropped));
        if (counters != (column.type() == ScalarType.COUNTER)) {
            throw ErrorCode.CONFIGURATION.exception(
                    "%s: Cannot have a %scounter column (\"%s\") in a %scounter table",
                    table, counters ? "non " : "", column.name(), counters ? "" : "non ");
        }
    }

    /** The column has a new id, so any type would be safe; the limits are Cassandra's. */
    private static void checkReturn(Column column, Column dropped) {
        if (!canRead(column.type(), dropped.type())) {
            throw INVALID.exception(
                    "Cannot add a column '%s' of type %s, incompatible with previously dropped column '%s' of type %s",
                    column.name(),
                    column.type().toCql(),
                    dropped.name(),
                    dropped.type().toCql());
        }
        if (column.kind() != dropped.kind()) {
            throw INVALID.exception(
                    "Cannot re-add previously dropped column '%s' of kind %s, incompatible with previous kind %s",
                    column.name(), column.kind(), dropped.kind());
        }
        if (dropped.type() == ScalarType.COUNTER) {
            throw INVALID.exception("Cannot re-add previously dropped counter column %s", column.name());
        }
    }

    private static boolean canRead(CqlType type, CqlType old) {
        Set<CqlType> both = ImmutableSet.of(type, old);
        return type.toCql().equals(old.toCql())
                || (type == ScalarType.BLOB && !old.isMultiCell() && !hasFixedWidth(old))
                || (type == ScalarType.TEXT && old == ScalarType.ASCII)
                || (type == ScalarType.UUID && old == ScalarType.TIMEUUID)
                || both.equals(Set.of(ScalarType.BIGINT, ScalarType.TIMESTAMP));
    }

    private static boolean hasFixedWidth(CqlType type) {
        return type instanceof ScalarType scalar
                && switch (scalar) {
                    case BOOLEAN, INT, BIGINT, FLOAT, DOUBLE, TIMESTAMP, UUID, TIMEUUID -> true;
                    default -> false;
                };
    }
}
