package io.manto.core.predicate;

import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import java.util.List;

/** A condition on a row. A null matches no comparison. */
public sealed interface Predicate {
    Predicate ALWAYS = new And(List.of());

    boolean test(Table table, Row row);

    record And(List<Predicate> parts) implements Predicate {
        @Override
        public boolean test(Table table, Row row) {
            for (int i = 0; i < parts.size(); i++) {
                if (!parts.get(i).test(table, row)) {
                    return false;
                }
            }
            return true;
        }
    }

    record NotNull(int columnId) implements Predicate {
        @Override
        public boolean test(Table table, Row row) {
            return row.value(table.column(columnId)) != null;
        }
    }

    /** {@code value} is already folded. */
    record Comparison(int columnId, Operator operator, byte[] value, Folding folding) implements Predicate {
        @Override
        public boolean test(Table table, Row row) {
            Column column = table.column(columnId);
            byte[] actual = row.value(column);
            return actual != null && operator.holds(column.type().compare(folding.apply(actual), value));
        }
    }
}
