package io.manto.cql.ddl;

import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.cql.syntax.Derived;
import io.manto.cql.syntax.Name;
import io.manto.cql.syntax.SchemaStatement;
import java.util.List;

/** REBUILD: an index or a view moves to new storage, which is then built from its table. */
final class Rebuild {
    private Rebuild() {}

    static DdlResult apply(SchemaStatement.Rebuild statement, Scope scope) {
        return statement.kind() == Derived.INDEX ? index(statement.name(), scope) : view(statement.name(), scope);
    }

    private static DdlResult index(Name name, Scope scope) {
        Table table = scope.schema().findTableOfIndex(scope.keyspaceOf(name), name.name());
        if (table == null) {
            return scope.missing("Index", name, false);
        }
        List<Index> indexes = table.indexes().stream()
                .map(index -> index.name().equals(name.name())
                        ? index.withStorageId(scope.editor().newId())
                        : index)
                .toList();
        scope.editor().put(table.toBuilder().indexes(indexes).build());
        return scope.finishQuietly();
    }

    private static DdlResult view(Name name, Scope scope) {
        Table view = scope.findView(name);
        if (view == null) {
            return scope.missing("Materialized view", name, false);
        }
        Truncate.renewStorage(view, scope.editor());
        return scope.finishQuietly();
    }
}
