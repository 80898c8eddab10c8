package io.manto.cql.term;

import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.Values;
import org.jspecify.annotations.Nullable;

/** A bind marker. This is the one door by which a client's bytes become values, so they are validated here. */
public record Marker(int index, CqlType type) implements Term {
    @Override
    public byte @Nullable [] evaluate(Bindings bindings) {
        byte[] value = bindings.values().get(index);
        if (value == null || Values.isUnset(value)) {
            return value;
        }
        type.validate(value);
        return Composites.normalize(type, value);
    }

    @Override
    public boolean hasMarkers() {
        return true;
    }
}
