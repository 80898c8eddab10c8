package io.manto.cql.where;

import io.manto.core.schema.Column;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.Term;

/** The value in {@code (c) < (?)}, which means {@code c < ?} except that it may not be null. */
record TupleField(Column column, Term value) implements Term {
    @Override
    public byte[] evaluate(Bindings bindings) {
        return BoundValues.ofKey(value.evaluate(bindings), column);
    }

    @Override
    public boolean hasMarkers() {
        return value.hasMarkers();
    }
}
