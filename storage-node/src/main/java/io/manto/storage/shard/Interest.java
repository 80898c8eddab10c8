package io.manto.storage.shard;

import io.manto.core.aggregate.AggregateCall;
import io.manto.core.predicate.Predicate;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.schema.ViewDefinition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which changes of a table a view or a global index could tell from no change at all. */
sealed interface Interest {
    /** Whether the row, which has live cells, gives the target anything. */
    boolean includes(Row row);

    /** Whether two included versions of a row give it the same. */
    boolean seesAlike(Row before, Row after);

    /** Null stands for a row with no live cell. */
    default boolean notices(@Nullable Row before, @Nullable Row after) {
        if (before == null || !includes(before)) {
            return after != null && includes(after);
        }
        return after == null || !includes(after) || !seesAlike(before, after);
    }

    static Interest of(Table base, Table view, ViewDefinition definition) {
        List<Column> values = new ArrayList<>();
        List<Column> copies = new ArrayList<>();
        for (Column column : view.columns()) {
            if (column.isPrimaryKey()) {
                values.add(base.column(column.id()));
            } else if (!definition.grouped()) {
                copies.add(base.column(column.id()));
            }
        }
        for (ViewDefinition.Aggregate aggregate : definition.aggregates()) {
            if (aggregate.call().columnId() != AggregateCall.ROWS) {
                values.add(base.column(aggregate.call().columnId()));
            }
        }
        return new OfView(base, definition.filter(), values, copies);
    }

    record OfGlobalIndex(Column column) implements Interest {
        @Override
        public boolean includes(Row row) {
            return row.value(column) != null;
        }

        @Override
        public boolean seesAlike(Row before, Row after) {
            return LiveCells.sameValue(column, before, after);
        }
    }

    /**
     * A view sees the rows that pass its filter, and only some of their columns.
     *
     * @param values the base columns whose values the view uses, for its key or its aggregates
     * @param copies the base columns whose cells it copies
     */
    record OfView(Table base, Predicate filter, List<Column> values, List<Column> copies) implements Interest {
        @Override
        public boolean includes(Row row) {
            return !row.key().isStatic() && row.isLive(base) && filter.test(base, row);
        }

        @Override
        public boolean seesAlike(Row before, Row after) {
            for (Column column : values) {
                if (!LiveCells.sameValue(column, before, after)) {
                    return false;
                }
            }
            for (Column column : copies) {
                if (!LiveCells.sameValueAndTimes(column, before, after)) {
                    return false;
                }
            }
            return true;
        }
    }
}
