package io.manto.cql.term;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.UserType;
import io.manto.core.type.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A collection, tuple or user type value, put together from its parts. A map's are key, value, key, value. */
record Composition(CqlType type, List<Term> parts) implements Term {
    @Override
    public byte[] evaluate(Bindings bindings) {
        return type.isCollection() ? collection(bindings) : fields(bindings);
    }

    @Override
    public boolean hasMarkers() {
        return parts.stream().anyMatch(Term::hasMarkers);
    }

    private byte[] collection(Bindings bindings) {
        List<byte[]> values = new ArrayList<>(parts.size());
        for (Term part : parts) {
            byte[] value = part.evaluate(bindings);
            if (value == null) {
                throw INVALID.exception("null is not supported inside collections");
            }
            values.add(value);
        }
        return Composites.packCollection(type, values);
    }

    private byte[] fields(Bindings bindings) {
        List<byte @Nullable []> values = new ArrayList<>(parts.size());
        for (Term part : parts) {
            byte[] value = part.evaluate(bindings);
            if (Values.isUnset(value) && !type.isMultiCell()) {
                throw type instanceof UserType user
                        ? INVALID.exception(
                                "Invalid unset value for field '%s' of user defined type %s",
                                user.fieldNames().get(values.size()), user.name())
                        : INVALID.exception("Invalid unset value for tuple field number %d", values.size());
            }
            values.add(Values.isUnset(value) ? null : value);
        }
        return Composites.packFields(values);
    }
}
