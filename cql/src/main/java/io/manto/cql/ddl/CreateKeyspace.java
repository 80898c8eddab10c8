package io.manto.cql.ddl;

import io.manto.core.error.AlreadyExistsException;
import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Keyspace;
import io.manto.cql.syntax.SchemaStatement;
import java.util.List;
import java.util.Map;

/** CREATE KEYSPACE. */
final class CreateKeyspace {
    private CreateKeyspace() {}

    static DdlResult apply(SchemaStatement.CreateKeyspace statement, Scope scope) {
        String name = statement.name();
        NameRules.checkKeyspace(name);
        if (SystemKeyspace.includes(name)) {
            throw ErrorCode.INVALID.exception("System keyspace '%s' is not user-modifiable", name);
        }
        Keyspace blank = new Keyspace(scope.editor().newId(), name, Map.of(), true, List.of());
        Keyspace keyspace = KeyspaceOptions.apply(statement.options(), blank, scope);
        if (scope.schema().findKeyspace(name) != null) {
            return scope.unchangedIf(statement.ifNotExists(), new AlreadyExistsException(name, ""));
        }
        return scope.finish(DdlResult.Change.CREATED, keyspace);
    }
}
