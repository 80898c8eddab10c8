package io.manto.cql.write;

import io.manto.core.schema.Column;
import io.manto.core.type.Values;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.Term;

/** What a statement does to one column of each of its rows. */
record Operation(Column column, Editor editor) {
    /** Turns bind values into edits. */
    @FunctionalInterface
    interface Editor {
        void edit(Edits edits, Bindings bindings);
    }

    /** {@code column = value}. */
    static Operation assign(Column column, Term term) {
        return new Operation(column, (edits, bindings) -> {
            byte[] value = term.evaluate(bindings);
            if (!Values.isUnset(value)) {
                edits.assign(column, value);
            }
        });
    }
}
