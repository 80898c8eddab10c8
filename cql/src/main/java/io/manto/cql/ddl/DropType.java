package io.manto.cql.ddl;

import static java.util.stream.Collectors.joining;

import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Table;
import io.manto.core.type.UserType;
import io.manto.cql.syntax.SchemaStatement;
import java.util.List;
import java.util.stream.Stream;

/** DROP TYPE. */
final class DropType {
    private DropType() {}

    static DdlResult apply(SchemaStatement.DropType statement, Scope scope) {
        UserType type = scope.findType(statement.name());
        if (type == null) {
            return scope.missing("Type", statement.name(), statement.ifExists());
        }
        Keyspace keyspace = scope.existingKeyspace(statement.name());
        List<UserType> others = keyspace.types().stream()
                .filter(other -> !other.name().equals(type.name()))
                .toList();
        requireUnused(
                type,
                "user types",
                others.stream().filter(other -> DeclaredTypes.uses(other, type)).map(UserType::name));
        requireUnused(
                type,
                "tables",
                scope.schema().tables(keyspace.name()).stream()
                        .filter(table ->
                                table.columns().stream().anyMatch(column -> DeclaredTypes.uses(column.type(), type)))
                        .map(Table::name));
        return scope.finish(DdlResult.Change.DROPPED, keyspace.withTypes(others), type.name());
    }

    private static void requireUnused(UserType type, String kind, Stream<String> users) {
        String names = users.collect(joining(", "));
        if (!names.isEmpty()) {
            throw ErrorCode.INVALID.exception(
                    "Cannot drop user type '%s.%s' as it is still used by %s %s",
                    type.keyspace(), type.name(), kind, names);
        }
    }
}
