package io.manto.cql.term;

import org.jspecify.annotations.Nullable;

/** A term that was worked out when it was compiled. */
@SuppressWarnings("ArrayRecordComponent") // Terms are never compared.
public record Constant(byte @Nullable [] value) implements Term {
    public static final Constant NULL = new Constant(null);

    @Override
    public byte @Nullable [] evaluate(Bindings bindings) {
        return value;
    }

    @Override
    public boolean hasMarkers() {
        return false;
    }
}
