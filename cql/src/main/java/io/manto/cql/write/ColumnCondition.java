package io.manto.cql.write;

import io.manto.core.key.RowKey;
import io.manto.core.schema.Column;
import io.manto.cql.term.Bindings;

/** One compiled relation of an IF clause. */
record ColumnCondition(Column column, Binder binder) {
    /** Turns bind values into a condition on one row. */
    @FunctionalInterface
    interface Binder {
        void addTo(Changes changes, RowKey row, Bindings bindings);
    }
}
