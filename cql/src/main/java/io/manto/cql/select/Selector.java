package io.manto.cql.select;

import io.manto.core.error.ErrorCode;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.type.CqlType;
import io.manto.core.type.Values;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled expression over a row. */
record Selector(CqlType type, Evaluator evaluator) {
    interface Evaluator {
        byte @Nullable [] evaluate(Input input);
    }

    /**
     * What selectors are evaluated on.
     *
     * @param row the first of a group; null when aggregates ran over no rows
     * @param aggregates the results of the selection's aggregates, once the group is complete
     */
    record Input(@Nullable Row row, Bindings bindings, List<byte @Nullable []> aggregates) {
        static Input of(Row row, Bindings bindings) {
            return new Input(row, bindings, List.of());
        }
    }

    static Selector of(Column column) {
        return new Selector(
                column.type(), input -> input.row() == null ? null : input.row().value(column));
    }

    static Selector of(CqlType type, Term term) {
        return new Selector(type, input -> {
            byte[] value = term.evaluate(input.bindings());
            if (Values.isUnset(value)) {
                throw ErrorCode.INVALID.exception("Invalid unset value in the selection clause");
            }
            return value;
        });
    }

    byte @Nullable [] evaluate(Input input) {
        return evaluator.evaluate(input);
    }

    static byte[] @Nullable [] evaluateAll(List<Selector> selectors, Input input) {
        byte[] @Nullable [] values = new byte[selectors.size()][];
        for (int i = 0; i < values.length; i++) {
            values[i] = selectors.get(i).evaluate(input);
        }
        return values;
    }
}
