package io.manto.storage.shard.derive;

import io.manto.core.aggregate.AggregateCall;
import io.manto.core.index.IndexTerms;
import io.manto.core.key.Murmur3;
import io.manto.core.key.RowKey;
import io.manto.core.predicate.Predicate;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.core.schema.ViewDefinition;
import io.manto.storage.shard.outbox.Frontiers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which changes of a table a view or a global index could tell from no change at all. */
sealed interface Interest {
    /** Whether the row, which has live cells, gives the target anything. */
    boolean includes(Row row);

    /** Whether two included versions of a row give it the same. */
    boolean seesAlike(Row before, Row after);

    /** Notes each partition of the view, or term of the index, in which the row may have a part. */
    void touch(Row row, Frontiers.Frontier frontier, long sequence);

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
        List<Column> partitionKey = view.partitionKey().stream()
                .map(column -> base.column(column.id()))
                .toList();
        return new OfView(base, definition.filter(), partitionKey, values, copies);
    }

    record OfGlobalIndex(Table table, Index index, Column column) implements Interest {
        @Override
        public boolean includes(Row row) {
            return row.value(column) != null;
        }

        @Override
        public boolean seesAlike(Row before, Row after) {
            return LiveCells.sameValue(column, before, after);
        }

        @Override
        public void touch(Row row, Frontiers.Frontier frontier, long sequence) {
            for (byte[] term : IndexTerms.of(table, index, row)) {
                frontier.touch(Murmur3.token(term), sequence);
            }
        }
    }

    /**
     * A view sees the rows that pass its filter, and only some of their columns.
     *
     * @param partitionKey the base columns of the view's
     * @param values the base columns whose values the view uses, for its key or its aggregates
     * @param copies the base columns whose cells it copies
     */
    record OfView(Table base, Predicate filter, List<Column> partitionKey, List<Column> values, List<Column> copies)
            implements Interest {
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

        @Override
        public void touch(Row row, Frontiers.Frontier frontier, long sequence) {
            byte[][] key = new byte[partitionKey.size()][];
            for (int i = 0; i < key.length; i++) {
                byte[] value = row.value(partitionKey.get(i));
                if (value == null) {
                    return;
                }
                key[i] = value;
            }
            frontier.touch(Murmur3.token(RowKey.serialize(key)), sequence);
        }
    }
}
