package io.manto.gateway.system;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.schema.TableOptions;
import io.manto.core.type.CqlType;
import io.manto.core.type.Values;
import io.manto.cql.ddl.IndexOptions;
import io.manto.cql.ddl.IndexTargets;
import io.manto.cql.ddl.TableOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The rows that each thing in a schema has in {@link SchemaTables}. */
record SchemaRows(Schema schema) {
    /** Cassandra leaves these null while they have their defaults. */
    private static final Set<TableOption> SHOWN_IF_SET = Sets.immutableEnumSet(
            TableOption.ALLOW_AUTO_SNAPSHOT, TableOption.CDC, TableOption.INCREMENTAL_BACKUPS, TableOption.MEMTABLE);

    Stream<Cells> keyspace(Keyspace keyspace) {
        return Stream.of(Cells.inKeyspace(keyspace.name())
                .with("durable_writes", keyspace.durableWrites())
                .with("replication", keyspace.replication()));
    }

    Stream<Cells> types(Keyspace keyspace) {
        return keyspace.types().stream()
                .map(type -> Cells.inKeyspace(keyspace.name())
                        .with("type_name", type.name())
                        .with("field_names", type.fieldNames())
                        .with(
                                "field_types",
                                type.fieldTypes().stream().map(CqlType::toCql).toList()));
    }

    Stream<Cells> table(Table table) {
        return table.isView()
                ? Stream.empty()
                : Stream.of(options(table)
                        .with("flags", table.isCounter() ? List.of("compound", "counter") : List.of("compound")));
    }

    Stream<Cells> view(Table table) {
        return Stream.ofNullable(table.view()).map(view -> {
            Table base = requireNonNull(schema.findTable(view.baseTableId()));
            return options(table)
                    .with("view_name", table.name())
                    .with("base_table_id", TableOption.id(base))
                    .with("base_table_name", base.name())
                    .with("include_all_columns", view.allColumns())
                    .with("where_clause", view.whereClause());
        });
    }

    Stream<Cells> columns(Table table) {
        return table.columns().stream().map(column -> column(table, column));
    }

    /** A name that was dropped twice is listed once, as it last was. */
    Stream<Cells> droppedColumns(Table table) {
        Map<String, Cells> byName = new HashMap<>();
        table.droppedColumns().forEach(column -> byName.put(column.name(), column(table, column)));
        return byName.values().stream();
    }

    /** Manto's two further kinds of index are marked by a {@code scope} among the options. */
    Stream<Cells> indexes(Table table) {
        return table.indexes().stream().map(index -> {
            Map<String, String> options = new HashMap<>(index.options());
            options.put(IndexOptions.TARGET, IndexTargets.toCql(table, index));
            if (index.kind() != Index.Kind.LOCAL) {
                options.put("scope", Ascii.toLowerCase(index.kind().name()));
            }
            return of(table)
                    .with("index_name", index.name())
                    .with("kind", index.spelling() == Index.Spelling.LEGACY ? "COMPOSITES" : "CUSTOM")
                    .with("options", options);
        });
    }

    private static Cells column(Table table, Column column) {
        String order = column.descending() ? "desc" : "asc";
        return of(table)
                .with("column_name", column.name())
                .with("column_name_bytes", Values.ofText(column.name()))
                .with("clustering_order", column.kind() == Column.Kind.CLUSTERING ? order : "none")
                .with("kind", Ascii.toLowerCase(column.kind().name()))
                .with("position", column.position())
                .with("type", column.type().toCql());
    }

    private static Cells options(Table table) {
        Cells cells = of(table)
                .with("id", TableOption.id(table))
                .with("read_repair_chance", 0)
                .with("dclocal_read_repair_chance", 0);
        for (TableOption option : TableOption.values()) {
            Object value = value(option, table.options());
            if (!SHOWN_IF_SET.contains(option) || !value.equals(value(option, TableOptions.NONE))) {
                cells.with(option.toString(), value);
            }
        }
        return cells;
    }

    private static Object value(TableOption option, TableOptions options) {
        return option.form() == TableOption.Form.MAP ? option.map(options) : option.text(options);
    }

    private static Cells of(Table table) {
        return Cells.inKeyspace(table.keyspace()).with("table_name", table.name());
    }
}
