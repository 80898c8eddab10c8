package io.manto.cql.term;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import io.manto.core.type.MapType;
import io.manto.core.type.SetType;
import io.manto.core.type.TupleType;
import io.manto.core.type.UserType;
import io.manto.cql.function.Argument;
import io.manto.cql.syntax.Expression;
import io.manto.cql.syntax.Expression.ListLiteral;
import io.manto.cql.syntax.Expression.MapLiteral;
import io.manto.cql.syntax.Expression.SetLiteral;
import io.manto.cql.syntax.Expression.TupleLiteral;
import io.manto.cql.syntax.Expression.UserTypeLiteral;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A collection, tuple or user type literal, laid against a type.
 *
 * @param parts in the order of the value's: a map's as key, value, key, value, and a user type's by its fields
 */
record CompositeLiteral(String kind, Receiver receiver, List<Expression> parts) {
    /** Null for any other expression; {@code INVALID} if the type has another shape than the literal. */
    static @Nullable CompositeLiteral match(Expression expression, Receiver receiver) {
        CqlType type = receiver.type();
        if (expression instanceof ListLiteral list) {
            return of("list", receiver, type instanceof ListType, list.elements());
        }
        if (expression instanceof SetLiteral set) {
            boolean emptyMap = type instanceof MapType && set.elements().isEmpty();
            return of("set", receiver, type instanceof SetType || emptyMap, set.elements());
        }
        if (expression instanceof MapLiteral map) {
            return of("map", receiver, type instanceof MapType, keysAndValues(map));
        }
        if (expression instanceof TupleLiteral tuple) {
            return tuple(tuple.elements(), receiver);
        }
        if (expression instanceof UserTypeLiteral literal) {
            List<Expression> fields = type instanceof UserType user ? fieldsOf(literal, user) : List.of();
            return of("user type", receiver, type instanceof UserType, fields);
        }
        return null;
    }

    Receiver receiverOf(int part) {
        if (!receiver.type().isCollection()) {
            return receiver.field(part);
        }
        return isKey(part) ? receiver.key() : receiver.value();
    }

    /** The part, as an error message names it. */
    String describe(int part, Argument value) {
        if (receiver.type() instanceof UserType user) {
            return "field " + user.fieldNames().get(part);
        }
        if (receiver.type() instanceof TupleType) {
            return "component " + part;
        }
        return (isKey(part) ? "key " : "value ") + value;
    }

    private boolean isKey(int part) {
        return receiver.type() instanceof MapType && part % 2 == 0;
    }

    private static CompositeLiteral of(String kind, Receiver receiver, boolean sameShape, List<Expression> parts) {
        if (!sameShape) {
            throw INVALID.exception(
                    "Invalid %s literal for %s of type %s",
                    kind, receiver.name(), receiver.type().toCql());
        }
        return new CompositeLiteral(kind, receiver, parts);
    }

    private static CompositeLiteral tuple(List<Expression> elements, Receiver receiver) {
        if (!(receiver.type() instanceof TupleType type)) {
            return of("tuple type", receiver, false, elements);
        }
        if (elements.size() > type.elements().size()) {
            throw INVALID.exception(
                    "Invalid tuple literal for %s: too many elements. Type %s expects %d but got %d",
                    receiver.name(), type.toCql(), type.elements().size(), elements.size());
        }
        return new CompositeLiteral("tuple", receiver, elements);
    }

    private static List<Expression> keysAndValues(MapLiteral map) {
        List<Expression> parts = new ArrayList<>();
        for (MapLiteral.Entry entry : map.entries()) {
            parts.add(entry.key());
            parts.add(entry.value());
        }
        return parts;
    }

    private static List<Expression> fieldsOf(UserTypeLiteral literal, UserType type) {
        List<Expression> parts =
                new ArrayList<>(Collections.nCopies(type.fieldNames().size(), Expression.Literal.NULL));
        for (UserTypeLiteral.Field field : literal.fields()) {
            int index = type.fieldIndex(field.name());
            if (index < 0) {
                throw INVALID.exception(
                        "Unknown field '%s' in value of user defined type %s", field.name(), type.name());
            }
            parts.set(index, field.value());
        }
        return parts;
    }
}
