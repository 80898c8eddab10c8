package io.manto.cql.ddl;

import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Keyspace;
import io.manto.cql.syntax.SchemaStatement;

/** ALTER KEYSPACE. */
final class AlterKeyspace {
    private AlterKeyspace() {}

    static DdlResult apply(SchemaStatement.AlterKeyspace statement, Scope scope) {
        SystemKeyspace.requireModifiable(statement.name());
        Keyspace keyspace = scope.schema().findKeyspace(statement.name());
        if (keyspace == null) {
            return scope.unchangedIf(
                    statement.ifExists(), ErrorCode.INVALID.exception("Keyspace '%s' doesn't exist", statement.name()));
        }
        return scope.finish(DdlResult.Change.UPDATED, KeyspaceOptions.apply(statement.options(), keyspace, scope));
    }
}
