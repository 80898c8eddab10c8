package io.manto.cql.term;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Schema;
import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import io.manto.core.type.MapType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.SetType;
import io.manto.core.type.TupleType;
import io.manto.cql.syntax.TypeName;
import java.util.Locale;
import java.util.Optional;

/** The type that a hint or cast names. */
final class TypeResolver {
    private TypeResolver() {}

    static CqlType resolve(Schema schema, String keyspace, TypeName name) {
        if (name instanceof TypeName.Scalar scalar) {
            return scalar.name().equals("varchar")
                    ? ScalarType.TEXT
                    : ScalarType.valueOf(scalar.name().toUpperCase(Locale.ROOT));
        }
        if (name instanceof TypeName.ListOf list) {
            return new ListType(resolve(schema, keyspace, list.element()).freeze(), false);
        }
        if (name instanceof TypeName.SetOf set) {
            return new SetType(resolve(schema, keyspace, set.element()).freeze(), false);
        }
        if (name instanceof TypeName.MapOf map) {
            return new MapType(
                    resolve(schema, keyspace, map.key()).freeze(),
                    resolve(schema, keyspace, map.value()).freeze(),
                    false);
        }
        if (name instanceof TypeName.TupleOf tuple) {
            return new TupleType(tuple.elements().stream()
                    .map(element -> resolve(schema, keyspace, element))
                    .toList());
        }
        if (name instanceof TypeName.Frozen frozen) {
            return resolve(schema, keyspace, frozen.type()).freeze();
        }
        String typeName = ((TypeName.UserDefined) name).name().name();
        Keyspace owner = schema.findKeyspace(keyspace);
        return Optional.ofNullable(owner)
                .flatMap(found -> found.type(typeName))
                .orElseThrow(() -> INVALID.exception("Unknown type %s.%s", keyspace, typeName));
    }
}
