package io.manto.cql.ddl;

import static io.manto.core.error.ErrorCode.INVALID;
import static java.util.stream.Collectors.joining;

import io.manto.core.schema.Source;
import io.manto.core.schema.Table;
import io.manto.cql.syntax.SchemaStatement;
import java.util.stream.Stream;

/** DROP TABLE, with its indexes. */
final class DropTable {
    private DropTable() {}

    static DdlResult apply(SchemaStatement.DropTable statement, Scope scope) {
        Table table = scope.findTableOrView(statement.name());
        if (table == null) {
            return scope.missing("Table", statement.name(), statement.ifExists());
        }
        if (table.isView()) {
            throw INVALID.exception(
                    "Cannot use DROP TABLE on a materialized view. Please use DROP MATERIALIZED VIEW instead.");
        }
        requireNone("materialized views", scope.schema().viewsOf(table).stream().map(Table::name));
        requireNone(
                "sources",
                scope.schema().sources(table.keyspace()).stream()
                        .filter(source -> source.tableId() == table.id())
                        .map(Source::name));
        return scope.finish(DdlResult.Change.DROPPED, table);
    }

    private static void requireNone(String kind, Stream<String> dependents) {
        String names = dependents.collect(joining(", "));
        if (!names.isEmpty()) {
            throw INVALID.exception("Cannot drop a table when %s still depend on it (%s)", kind, names);
        }
    }
}
