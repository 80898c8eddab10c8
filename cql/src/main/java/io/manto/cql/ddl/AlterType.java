package io.manto.cql.ddl;

import static io.manto.core.error.ErrorCode.INVALID;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import io.manto.core.schema.Column;
import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import io.manto.core.type.MapType;
import io.manto.core.type.SetType;
import io.manto.core.type.TupleType;
import io.manto.core.type.UserType;
import io.manto.cql.syntax.Alteration;
import io.manto.cql.syntax.Definition;
import io.manto.cql.syntax.Rename;
import io.manto.cql.syntax.SchemaStatement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** ALTER TYPE. Columns and other types hold copies of a type, and all of them are replaced. */
final class AlterType {
    private AlterType() {}

    static DdlResult apply(SchemaStatement.AlterType statement, Scope scope) {
        UserType type = scope.findType(statement.name());
        if (type == null) {
            return scope.unchangedIf(
                    statement.ifExists(),
                    INVALID.exception(
                            "Type %s.%s doesn't exist",
                            scope.keyspaceOf(statement.name()), statement.name().name()));
        }
        UserType altered = statement.alteration() instanceof Alteration.Add add
                ? add(add, type, scope.schema())
                : rename((Alteration.RenameAll) statement.alteration(), type);
        if (altered.equals(type)) {
            return scope.unchanged();
        }
        for (Table table : scope.schema().tables(type.keyspace())) {
            if (table.columns().stream().anyMatch(column -> DeclaredTypes.uses(column.type(), type))) {
                scope.editor().put(replaceIn(table, altered));
            }
        }
        Keyspace keyspace = scope.existingKeyspace(statement.name());
        List<UserType> types = keyspace.types().stream()
                .map(each -> replaceInUserType(each, altered))
                .toList();
        types.forEach(DeclaredTypes::checkSize);
        return scope.finish(DdlResult.Change.UPDATED, keyspace.withTypes(types), type.name());
    }

    private static UserType add(Alteration.Add statement, UserType type, Schema schema) {
        Definition field = statement.definitions().get(0);
        String owner = type.keyspace() + "." + type.name();
        if (type.fieldNames().contains(field.name())) {
            if (statement.ifNotExists()) {
                return type;
            }
            throw INVALID.exception(
                    "Cannot add field %s to type %s: a field with name %s already exists",
                    field.name(), owner, field.name());
        }
        CqlType fieldType = DeclaredTypes.ofField(field, type.keyspace(), schema);
        String refusal =
                "Cannot add new field %s of type %s to user type %s".formatted(field.name(), fieldType.toCql(), owner);
        if (DeclaredTypes.uses(fieldType, type)) {
            throw INVALID.exception("%s as it would create a circular reference", refusal);
        }
        // The same key could then be written in two ways, with two tokens.
        String partitioned = schema.tables(type.keyspace()).stream()
                .filter(table ->
                        table.partitionKey().stream().anyMatch(column -> DeclaredTypes.uses(column.type(), type)))
                .map(Table::toString)
                .collect(joining(", "));
        if (!partitioned.isEmpty()) {
            throw INVALID.exception(
                    "%s as the type is being used in partition key by the following tables: %s", refusal, partitioned);
        }
        return new UserType(
                type.keyspace(),
                type.name(),
                plus(type.fieldNames(), field.name()),
                plus(type.fieldTypes(), fieldType),
                false);
    }

    private static UserType rename(Alteration.RenameAll statement, UserType type) {
        List<String> names = new ArrayList<>(type.fieldNames());
        for (Rename rename : statement.renames()) {
            NameRules.checkColumn(rename.to());
            int position = type.fieldIndex(rename.from());
            if (position >= 0) {
                names.set(position, rename.to());
            } else if (!statement.ifExists()) {
                throw INVALID.exception(
                        "Unknown field %s in user type %s.%s", rename.from(), type.keyspace(), type.name());
            }
        }
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw INVALID.exception("Duplicate field name %s in type %s.%s", name, type.keyspace(), type.name());
            }
        }
        return new UserType(type.keyspace(), type.name(), names, type.fieldTypes(), false);
    }

    private static Table replaceIn(Table table, UserType altered) {
        List<Column> columns = new ArrayList<>();
        for (Column column : table.columns()) {
            Column changed = column.withType(replace(column.type(), altered));
            DeclaredTypes.checkSize(changed.type());
            if (changed.type().referencesDuration()
                    && !column.type().referencesDuration()
                    && isOrdered(column, table)) {
                throw INVALID.exception(
                        "Cannot add a duration to type %s: column %s of %s is a key or is indexed",
                        altered.name(), column.name(), table);
            }
            columns.add(changed);
        }
        return table.toBuilder().columns(columns).build();
    }

    private static boolean isOrdered(Column column, Table table) {
        return column.isPrimaryKey() || table.indexes().stream().anyMatch(index -> index.columnId() == column.id());
    }

    private static CqlType replace(CqlType type, UserType altered) {
        if (type instanceof ListType list) {
            return new ListType(replace(list.element(), altered), list.frozen());
        } else if (type instanceof SetType set) {
            return new SetType(replace(set.element(), altered), set.frozen());
        } else if (type instanceof MapType map) {
            return new MapType(replace(map.key(), altered), replace(map.value(), altered), map.frozen());
        } else if (type instanceof TupleType tuple) {
            return new TupleType(replaceAll(tuple.elements(), altered));
        }
        return type instanceof UserType user ? replaceInUserType(user, altered) : type;
    }

    private static UserType replaceInUserType(UserType type, UserType altered) {
        if (type.name().equals(altered.name())) {
            return type.frozen() ? altered.freeze() : altered;
        }
        return new UserType(
                type.keyspace(), type.name(), type.fieldNames(), replaceAll(type.fieldTypes(), altered), type.frozen());
    }

    private static List<CqlType> replaceAll(List<CqlType> types, UserType altered) {
        return types.stream().map(type -> replace(type, altered)).toList();
    }

    private static <T> List<T> plus(List<T> list, T last) {
        return ImmutableList.<T>builder().addAll(list).add(last).build();
    }
}
