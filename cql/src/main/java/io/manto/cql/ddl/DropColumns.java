package io.manto.cql.ddl;

import static io.manto.core.error.ErrorCode.INVALID;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.type.UserType;
import io.manto.cql.syntax.Alteration;
import java.util.LinkedHashSet;
import java.util.Set;

/** ALTER TABLE ... DROP. */
final class DropColumns {
    private DropColumns() {}

    static Table apply(Alteration.Drop statement, Table table, Schema schema) {
        Set<Column> dropped = new LinkedHashSet<>();
        for (String name : statement.columns()) {
            Column column = table.findColumn(name);
            if (column != null) {
                check(column, table, schema);
                dropped.add(column);
            } else if (!statement.ifExists()) {
                throw INVALID.exception("Column %s was not found in table '%s'", name, table);
            }
        }
        return table.toBuilder()
                .columns(table.columns().stream()
                        .filter(column -> !dropped.contains(column))
                        .toList())
                .droppedColumns(ImmutableList.copyOf(Iterables.concat(table.droppedColumns(), dropped)))
                .build();
    }

    private static void check(Column column, Table table, Schema schema) {
        if (column.isPrimaryKey()) {
            throw INVALID.exception("Cannot drop PRIMARY KEY column %s", column.name());
        }
        if (column.type() instanceof UserType && column.type().isMultiCell()) {
            throw INVALID.exception(
                    "Cannot drop non-frozen column %s of user type %s",
                    column.name(), column.type().toCql());
        }
        requireUnindexed("Cannot drop", column, table);
        if (!schema.viewsOf(table).isEmpty()) {
            throw INVALID.exception(
                    "Cannot drop column %s on base table %s with materialized views", column.name(), table.name());
        }
    }

    static void requireUnindexed(String refusal, Column column, Table table) {
        String indexes = table.indexes().stream()
                .filter(index -> index.columnId() == column.id())
                .map(Index::name)
                .collect(joining(", "));
        if (!indexes.isEmpty()) {
            throw INVALID.exception(
                    "%s column %s because it has dependent secondary indexes (%s)", refusal, column.name(), indexes);
        }
    }
}
