package io.manto.core.schema;

import io.manto.core.error.ErrorCode;
import io.manto.core.type.Identifiers;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table, or a materialized view. */
public final class Table implements SchemaObject {
    /** The order of {@code SELECT *}. */
    private static final Comparator<Column> COLUMN_ORDER = Comparator.comparing(Column::kind)
            .thenComparingInt(Column::position)
            .thenComparing(column -> Values.ofText(column.name()), Arrays::compareUnsigned);

    private final int id;
    private final int storageId;
    private final String keyspace;
    private final String name;
    private final List<Column> columns;
    private final List<Column> droppedColumns;
    private final List<Index> indexes;
    private final TableOptions options;
    private final @Nullable ViewDefinition view;

    private final List<Column> partitionKey;
    private final List<Column> clustering;
    private final @Nullable Column[] byId;
    private final Map<String, Column> byName = new HashMap<>();
    private final boolean hasStatics;
    private final int defaultTimeToLive;
    private final int gcGraceSeconds;

    private Table(Builder builder) {
        id = builder.id;
        storageId = builder.storageId;
        keyspace = builder.keyspace;
        name = builder.name;
        columns = builder.columns.stream().sorted(COLUMN_ORDER).toList();
        droppedColumns = List.copyOf(builder.droppedColumns);
        indexes = List.copyOf(builder.indexes);
        options = builder.options;
        view = builder.view;
        partitionKey = columns(Column.Kind.PARTITION_KEY);
        clustering = columns(Column.Kind.CLUSTERING);
        hasStatics = !columns(Column.Kind.STATIC).isEmpty();
        defaultTimeToLive = options.defaultTimeToLive();
        gcGraceSeconds = options.gcGraceSeconds();
        byId = new Column
                [Stream.concat(columns.stream(), droppedColumns.stream())
                                .mapToInt(Column::id)
                                .max()
                                .orElse(-1)
                        + 1];
        for (Column column : columns) {
            byId[column.id()] = column;
            byName.put(column.name(), column);
        }
    }

    /** The storage id starts as the table's id. */
    public static Builder builder(int id, String keyspace, String name) {
        return new Builder(id, keyspace, name);
    }

    public Builder toBuilder() {
        return new Builder(id, keyspace, name)
                .storageId(storageId)
                .columns(columns)
                .droppedColumns(droppedColumns)
                .indexes(indexes)
                .options(options)
                .view(view);
    }

    @Override
    public int id() {
        return id;
    }

    /** Where its rows are. TRUNCATE and REBUILD give it a new one, and a view with a new one is always built. */
    public int storageId() {
        return storageId;
    }

    public String keyspace() {
        return keyspace;
    }

    public String name() {
        return name;
    }

    /** In the order of {@code SELECT *}: partition key, clustering, static, regular. */
    public List<Column> columns() {
        return columns;
    }

    public List<Column> columns(Column.Kind kind) {
        return columns.stream().filter(column -> column.kind() == kind).toList();
    }

    public List<Column> partitionKey() {
        return partitionKey;
    }

    public List<Column> clustering() {
        return clustering;
    }

    public List<Column> primaryKey() {
        return columns.subList(0, partitionKey.size() + clustering.size());
    }

    public @Nullable Column findColumn(String columnName) {
        return byName.get(columnName);
    }

    /** Null once the column has been dropped. Stored rows may still hold its cells, which then mean nothing. */
    public @Nullable Column findColumn(int columnId) {
        return columnId < byId.length ? byId[columnId] : null;
    }

    public Column column(String columnName) {
        Column column = findColumn(columnName);
        if (column == null) {
            throw ErrorCode.INVALID.exception(
                    "Undefined column name %s in table %s", Identifiers.quoteIfNeeded(columnName), this);
        }
        return column;
    }

    public Column column(int columnId) {
        Column column = findColumn(columnId);
        if (column == null) {
            throw ErrorCode.SCHEMA_CHANGED.exception("A column of %s has been dropped", this);
        }
        return column;
    }

    public List<Column> droppedColumns() {
        return droppedColumns;
    }

    /** Above the id of every column that the table has or had. */
    public int nextColumnId() {
        return byId.length;
    }

    public boolean hasStatics() {
        return hasStatics;
    }

    public boolean isCounter() {
        return columns.stream().anyMatch(column -> column.type() == ScalarType.COUNTER);
    }

    public List<Index> indexes() {
        return indexes;
    }

    public @Nullable Index findIndexByStorageId(int indexStorageId) {
        for (Index index : indexes) {
            if (index.storageId() == indexStorageId) {
                return index;
            }
        }
        return null;
    }

    public TableOptions options() {
        return options;
    }

    public int defaultTimeToLive() {
        return defaultTimeToLive;
    }

    public int gcGraceSeconds() {
        return gcGraceSeconds;
    }

    public @Nullable ViewDefinition view() {
        return view;
    }

    public boolean isView() {
        return view != null;
    }

    public ColumnSpec spec(Column column) {
        return new ColumnSpec(keyspace, name, column.name(), column.type());
    }

    /** The qualified name, as CQL. */
    @Override
    public String toString() {
        return Identifiers.quoteIfNeeded(keyspace) + '.' + Identifiers.quoteIfNeeded(name);
    }

    public static final class Builder {
        private final int id;
        private final String keyspace;
        private final String name;
        private int storageId;
        private List<Column> columns = List.of();
        private List<Column> droppedColumns = List.of();
        private List<Index> indexes = List.of();
        private TableOptions options = TableOptions.NONE;
        private @Nullable ViewDefinition view;

        private Builder(int id, String keyspace, String name) {
            this.id = id;
            this.keyspace = keyspace;
            this.name = name;
            this.storageId = id;
        }

        public Builder storageId(int value) {
            storageId = value;
            return this;
        }

        /** In any order. */
        public Builder columns(List<Column> value) {
            columns = value;
            return this;
        }

        /** Every column ever dropped, oldest first, so that no id comes back. */
        public Builder droppedColumns(List<Column> value) {
            droppedColumns = value;
            return this;
        }

        public Builder indexes(List<Index> value) {
            indexes = value;
            return this;
        }

        public Builder options(TableOptions value) {
            options = value;
            return this;
        }

        public Builder view(@Nullable ViewDefinition value) {
            view = value;
            return this;
        }

        public Table build() {
            return new Table(this);
        }
    }
}
