package io.manto.view;

import io.manto.core.key.RowKey;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.schema.ViewDefinition;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A view's query over its table: which rows it takes, and under what key. */
final class ViewQuery {
    private final Table view;
    private final ViewDefinition definition;
    private final Table base;
    private final List<Column> partitionKey;
    private final List<Column> clustering;

    private ViewQuery(Table view, ViewDefinition definition, Table base) {
        this.view = view;
        this.definition = definition;
        this.base = base;
        partitionKey = inBase(view.partitionKey(), base);
        clustering = inBase(view.clustering(), base);
    }

    static ViewQuery of(Schema schema, int storageId) {
        Table view = Objects.requireNonNull(schema.findByStorageId(storageId));
        ViewDefinition definition = Objects.requireNonNull(view.view());
        return new ViewQuery(view, definition, Objects.requireNonNull(schema.findTable(definition.baseTableId())));
    }

    private static List<Column> inBase(List<Column> columns, Table base) {
        return columns.stream().map(column -> base.column(column.id())).toList();
    }

    Table view() {
        return view;
    }

    ViewDefinition definition() {
        return definition;
    }

    Table base() {
        return base;
    }

    /**
     * The key of the view row, or the group, that a row of the table belongs to. Null if the view leaves it out.
     *
     * @throws MantoException if the key is too long to exist
     */
    @Nullable
    RowKey keyOf(Row row) {
        if (row.key().isStatic() || !row.isLive(base) || !definition.filter().test(base, row)) {
            return null;
        }
        byte[][] partitionValues = values(row, partitionKey);
        byte[][] clusteringValues = values(row, clustering);
        return partitionValues == null || clusteringValues == null
                ? null
                : RowKey.of(view, partitionValues, clusteringValues);
    }

    private static byte @Nullable [][] values(Row row, List<Column> columns) {
        byte[][] values = new byte[columns.size()][];
        for (int i = 0; i < values.length; i++) {
            byte[] value = row.value(columns.get(i));
            if (value == null) {
                return null;
            }
            values[i] = value;
        }
        return values;
    }
}
