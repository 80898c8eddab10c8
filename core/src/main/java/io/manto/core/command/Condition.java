package io.manto.core.command;

import io.manto.core.key.RowKey;
import io.manto.core.row.Row;
import io.manto.core.schema.Table;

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
}
