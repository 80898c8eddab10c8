package io.manto.cql.ddl;

import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Keyspace;
import io.manto.cql.syntax.SchemaStatement;

/** DROP KEYSPACE, with all that is in it. */
final class DropKeyspace {
    private DropKeyspace() {}

    static DdlResult apply(SchemaStatement.DropKeyspace statement, Scope scope) {
        SystemKeyspace.requireModifiable(statement.name());
        Keyspace keyspace = scope.schema().findKeyspace(statement.name());
        if (keyspace == null) {
            return scope.unchangedIf(
                    statement.ifExists(), ErrorCode.INVALID.exception("Keyspace '%s' doesn't exist", statement.name()));
        }
        scope.schema().tables(keyspace.name()).forEach(scope.editor()::remove);
        scope.schema().sources(keyspace.name()).forEach(scope.editor()::remove);
        return scope.finish(DdlResult.Change.DROPPED, keyspace);
    }
}
