package io.manto.cql.ddl;

import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.cql.syntax.Name;
import io.manto.cql.syntax.SchemaStatement;
import java.util.List;

/** DROP INDEX. */
final class DropIndex {
    private DropIndex() {}

    static DdlResult apply(SchemaStatement.DropIndex statement, Scope scope) {
        Name name = statement.name();
        Table table = scope.schema().findTableOfIndex(scope.keyspaceOf(name), name.name());
        if (table == null) {
            return scope.missing("Index", name, statement.ifExists());
        }
        List<Index> kept = table.indexes().stream()
                .filter(index -> !index.name().equals(name.name()))
                .toList();
        return scope.finish(
                DdlResult.Change.UPDATED, table.toBuilder().indexes(kept).build());
    }
}
