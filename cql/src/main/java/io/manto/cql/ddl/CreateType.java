package io.manto.cql.ddl;

import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Keyspace;
import io.manto.core.type.CqlType;
import io.manto.core.type.UserType;
import io.manto.cql.syntax.Definition;
import io.manto.cql.syntax.SchemaStatement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** CREATE TYPE. */
final class CreateType {
    private CreateType() {}

    static DdlResult apply(SchemaStatement.CreateType statement, Scope scope) {
        Keyspace keyspace = scope.existingKeyspace(statement.name());
        String name = statement.name().name();
        if (keyspace.type(name).isPresent()) {
            return scope.unchangedIf(
                    statement.ifNotExists(),
                    ErrorCode.INVALID.exception("A user type with name '%s' already exists", name));
        }
        NameRules.checkColumn(name);
        Map<String, CqlType> fields = new LinkedHashMap<>();
        for (Definition field : statement.fields()) {
            if (fields.put(field.name(), DeclaredTypes.ofField(field, keyspace.name(), scope.schema())) != null) {
                throw ErrorCode.INVALID.exception("Duplicate field name '%s' in type '%s'", field.name(), name);
            }
        }
        UserType type =
                new UserType(keyspace.name(), name, List.copyOf(fields.keySet()), List.copyOf(fields.values()), false);
        DeclaredTypes.checkSize(type);
        List<UserType> types = new ArrayList<>(keyspace.types());
        types.add(type);
        return scope.finish(DdlResult.Change.CREATED, keyspace.withTypes(types), name);
    }
}
