package io.manto.core.command;

import io.manto.core.key.RowKey;
import io.manto.core.predicate.Folding;
import io.manto.core.predicate.Operator;
import io.manto.core.predicate.Predicate;
import io.manto.core.row.Row;
import io.manto.core.schema.Table;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One part of an IF clause. All of a command's conditions are on one partition of one table. */
public sealed interface Condition {
    int tableId();

    /** The row that it is about: the static row, for a static column. */
    RowKey key();

    /** {@code row} is empty if there is none. */
    boolean holds(Table table, Row row);

    record Exists(int tableId, RowKey key, boolean expected) implements Condition {
        @Override
        public boolean holds(Table table, Row row) {
            return row.isLive(table) == expected;
        }
    }

    /** Null equals null and differs from any value. It is neither less nor greater than one. */
    @SuppressWarnings("ArrayRecordComponent") // Conditions are never compared.
    record Comparison(int tableId, RowKey key, ColumnPart subject, Operator operator, byte @Nullable [] value)
            implements Condition {
        @Override
        public boolean holds(Table table, Row row) {
            return subject.compares(table, row, operator, Collections.singletonList(value));
        }
    }

    record In(int tableId, RowKey key, ColumnPart subject, List<byte @Nullable []> values) implements Condition {
        @Override
        public boolean holds(Table table, Row row) {
            return subject.compares(table, row, Operator.EQUAL, values);
        }
    }

    /** CONTAINS or, with {@code mapKey}, CONTAINS KEY. */
    @SuppressWarnings("ArrayRecordComponent") // Conditions are never compared.
    record Contains(int tableId, RowKey key, int columnId, boolean mapKey, byte[] value) implements Condition {
        @Override
        public boolean holds(Table table, Row row) {
            Predicate predicate = mapKey
                    ? new Predicate.ContainsKey(columnId, value, Folding.NONE)
                    : new Predicate.Contains(columnId, value, Folding.NONE);
            return predicate.test(table, row);
        }
    }
}
