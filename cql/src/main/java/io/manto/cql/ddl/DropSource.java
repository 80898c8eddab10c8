package io.manto.cql.ddl;

import io.manto.core.schema.Source;
import io.manto.cql.syntax.SchemaStatement;

/** DROP SOURCE. The topic and the rows that came from it stay. */
final class DropSource {
    private DropSource() {}

    static DdlResult apply(SchemaStatement.DropSource statement, Scope scope) {
        Source source = scope.schema()
                .findSource(scope.keyspaceOf(statement.name()), statement.name().name());
        if (source == null) {
            return scope.missing("Source", statement.name(), statement.ifExists());
        }
        scope.editor().remove(source);
        return scope.finishQuietly();
    }
}
