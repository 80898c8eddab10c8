package io.manto.cql.ddl;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.cql.syntax.SchemaStatement;

/** TRUNCATE: the table, its indexes and its views move to new, empty storage. */
final class Truncate {
    private Truncate() {}

    static DdlResult apply(SchemaStatement.Truncate statement, Scope scope) {
        String keyspace = scope.keyspaceOf(statement.name());
        if (scope.schema().findKeyspace(keyspace) == null) {
            throw INVALID.exception("keyspace %s does not exist", keyspace);
        }
        Table table = scope.findTableOrView(statement.name());
        if (table == null) {
            throw INVALID.exception("table %s does not exist", statement.name().name());
        }
        if (table.isView()) {
            throw INVALID.exception("Cannot TRUNCATE materialized view directly; must truncate base table instead");
        }
        renewStorage(table, scope.editor());
        scope.schema().viewsOf(table).forEach(view -> renewStorage(view, scope.editor()));
        return scope.finishQuietly();
    }

    static void renewStorage(Table table, Schema.Editor editor) {
        editor.put(table.toBuilder()
                .storageId(editor.newId())
                .indexes(table.indexes().stream()
                        .map(index -> index.withStorageId(editor.newId()))
                        .toList())
                .build());
    }
}
