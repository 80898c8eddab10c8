package io.manto.cql.term;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Schema;
import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import io.manto.core.type.MapType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.SetType;
import io.manto.core.type.TupleType;
import io.manto.core.type.UserType;
import io.manto.cql.syntax.Name;
import io.manto.cql.syntax.TypeName;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The type that a declaration, hint or cast names, if its parts may be put together so. */
public final class TypeResolver {
    private final Schema schema;
    private final String keyspace;

    private TypeResolver(Schema schema, String keyspace) {
        this.schema = schema;
        this.keyspace = keyspace;
    }

    public static CqlType resolve(Schema schema, String keyspace, TypeName name) {
        return new TypeResolver(schema, keyspace).type(name, false);
    }

    private CqlType type(TypeName name, boolean frozen) {
        if (name instanceof TypeName.Scalar scalar) {
            return scalar.name().equals("varchar")
                    ? ScalarType.TEXT
                    : ScalarType.valueOf(scalar.name().toUpperCase(Locale.ROOT));
        } else if (name instanceof TypeName.ListOf list) {
            return checked(new ListType(type(list.element(), frozen), frozen));
        } else if (name instanceof TypeName.SetOf set) {
            return checked(new SetType(type(set.element(), frozen), frozen));
        } else if (name instanceof TypeName.MapOf map) {
            return checked(new MapType(type(map.key(), frozen), type(map.value(), frozen), frozen));
        } else if (name instanceof TypeName.TupleOf tuple) {
            return tuple(tuple);
        } else if (name instanceof TypeName.Frozen wrapper) {
            if (wrapper.type() instanceof TypeName.Scalar scalar) {
                throw ErrorCode.SYNTAX.exception(
                        "frozen<> is only allowed on collections, tuples, and user-defined types (got %s)",
                        scalar.name());
            }
            return type(wrapper.type(), true);
        }
        UserType type = userType(((TypeName.UserDefined) name).name());
        return frozen ? type.freeze() : type;
    }

    private TupleType tuple(TypeName.TupleOf name) {
        List<CqlType> elements =
                name.elements().stream().map(element -> type(element, true)).toList();
        if (elements.contains(ScalarType.COUNTER)) {
            throw INVALID.exception("Counters are not allowed inside tuples");
        }
        return new TupleType(elements);
    }

    private UserType userType(Name name) {
        if (!name.keyspaceOr(keyspace).equals(keyspace)) {
            throw INVALID.exception(
                    "Statement on keyspace %s cannot refer to a user type in keyspace %s; user types can only be used"
                            + " in the keyspace they are defined in",
                    keyspace, name.keyspace());
        }
        return Optional.ofNullable(schema.findKeyspace(keyspace))
                .flatMap(owner -> owner.type(name.name()))
                .orElseThrow(() -> INVALID.exception("Unknown type %s.%s", keyspace, name.name()));
    }

    private static CqlType checked(CqlType collection) {
        for (CqlType part : collection.subtypes()) {
            if (part.isMultiCell()) {
                throw INVALID.exception(
                        "Non-frozen %s are not allowed inside collections: %s",
                        part.isCollection() ? "collections" : "UDTs", collection.toCql());
            }
            if (part == ScalarType.COUNTER) {
                throw INVALID.exception("Counters are not allowed inside collections: %s", collection.toCql());
            }
        }
        if (!(collection instanceof ListType) && collection.subtypes().get(0) == ScalarType.DURATION) {
            throw INVALID.exception(
                    "Durations are not allowed %s: %s",
                    collection instanceof SetType ? "inside sets" : "as map keys", collection.toCql());
        }
        return collection;
    }
}
