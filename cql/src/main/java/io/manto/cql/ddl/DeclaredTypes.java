package io.manto.cql.ddl;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.error.Limits;
import io.manto.core.schema.Schema;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.UserType;
import io.manto.cql.syntax.Definition;
import io.manto.cql.term.TypeResolver;

/** The types that columns and fields may have. */
final class DeclaredTypes {
    private DeclaredTypes() {}

    static CqlType ofColumn(Definition column, String keyspace, Schema schema) {
        CqlType type = resolve(column, keyspace, schema);
        if (type instanceof UserType && type.subtypes().stream().anyMatch(CqlType::isMultiCell)) {
            throw INVALID.exception(
                    "Non-frozen UDTs with nested non-frozen collections are not supported for column %s",
                    column.name());
        }
        return type;
    }

    static CqlType ofField(Definition field, String keyspace, Schema schema) {
        CqlType type = resolve(field, keyspace, schema);
        if (type == ScalarType.COUNTER) {
            throw INVALID.exception("A user type cannot contain counters");
        }
        if (type instanceof UserType && type.isMultiCell()) {
            throw INVALID.exception("A user type cannot contain non-frozen UDTs");
        }
        return type;
    }

    static boolean uses(CqlType type, UserType userType) {
        return type.references(
                part -> part instanceof UserType other && other.name().equals(userType.name()));
    }

    /** User types can double in size, or go one level deeper, with each short statement. */
    static void checkSize(CqlType type) {
        countParts(type, 0, 0);
    }

    private static int countParts(CqlType type, int depth, int before) {
        if (depth > Limits.NESTING || before > Limits.TYPE_PARTS) {
            throw INVALID.exception(
                    "A type may be nested %d deep, and hold %d types in all", Limits.NESTING, Limits.TYPE_PARTS);
        }
        int parts = before + 1;
        for (CqlType subtype : type.subtypes()) {
            parts = countParts(subtype, depth + 1, parts);
        }
        return parts;
    }

    private static CqlType resolve(Definition definition, String keyspace, Schema schema) {
        NameRules.checkColumn(definition.name());
        CqlType type = TypeResolver.resolve(schema, keyspace, definition.type());
        checkSize(type);
        return type;
    }
}
