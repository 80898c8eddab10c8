package io.manto.gateway.system;

import static io.manto.cql.ddl.SystemKeyspace.SYSTEM_SCHEMA;
import static io.manto.cql.ddl.SystemKeyspace.SYSTEM_VIRTUAL_SCHEMA;

import com.google.common.collect.ImmutableList;
import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.cql.ddl.SystemKeyspace;
import io.manto.gateway.engine.VirtualTable;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** {@code system_schema} and {@code system_virtual_schema}, from which drivers learn the schema. */
final class SchemaTables {
    private static final String OPTIONS = """
            additional_write_policy text, allow_auto_snapshot boolean, bloom_filter_fp_chance double,
            caching frozen<map<text, text>>, cdc boolean, comment text, compaction frozen<map<text, text>>,
            compression frozen<map<text, text>>, crc_check_chance double, dclocal_read_repair_chance double,
            default_time_to_live int, extensions frozen<map<text, blob>>, gc_grace_seconds int, id uuid,
            incremental_backups boolean, max_index_interval int, memtable text, memtable_flush_period_in_ms int,
            min_index_interval int, read_repair text, read_repair_chance double, speculative_retry text,
            """;
    private static final String KEYSPACES =
            "keyspaces (keyspace_name text PRIMARY KEY, durable_writes boolean, replication frozen<map<text, text>>)";
    private static final String TABLES = "tables (keyspace_name text, table_name text, flags frozen<set<text>>, "
            + OPTIONS + "PRIMARY KEY (keyspace_name, table_name))";
    private static final String VIEWS =
            "views (keyspace_name text, view_name text, base_table_id uuid, base_table_name text, "
                    + "include_all_columns boolean, where_clause text, " + OPTIONS
                    + "PRIMARY KEY (keyspace_name, view_name))";
    private static final String COLUMNS = """
            columns (keyspace_name text, table_name text, column_name text, clustering_order text,
                column_name_bytes blob, kind text, position int, type text,
                PRIMARY KEY (keyspace_name, table_name, column_name))
            """;
    private static final String DROPPED_COLUMNS = """
            dropped_columns (keyspace_name text, table_name text, column_name text, dropped_time timestamp, kind text,
                type text, PRIMARY KEY (keyspace_name, table_name, column_name))
            """;
    private static final String TYPES = """
            types (keyspace_name text, type_name text, field_names frozen<list<text>>, field_types frozen<list<text>>,
                PRIMARY KEY (keyspace_name, type_name))
            """;
    private static final String INDEXES = """
            indexes (keyspace_name text, table_name text, index_name text, kind text, options frozen<map<text, text>>,
                PRIMARY KEY (keyspace_name, table_name, index_name))
            """;
    private static final String VIRTUAL_KEYSPACES = "keyspaces (keyspace_name text PRIMARY KEY)";
    private static final String VIRTUAL_TABLES =
            "tables (keyspace_name text, table_name text, comment text, PRIMARY KEY (keyspace_name, table_name))";
    private static final List<String> ALWAYS_EMPTY = List.of("""
            functions (keyspace_name text, function_name text, argument_types frozen<list<text>>,
                argument_names frozen<list<text>>, body text, called_on_null_input boolean, language text,
                return_type text, PRIMARY KEY (keyspace_name, function_name, argument_types))
            """, """
            aggregates (keyspace_name text, aggregate_name text, argument_types frozen<list<text>>, final_func text,
                initcond text, return_type text, state_func text, state_type text,
                PRIMARY KEY (keyspace_name, aggregate_name, argument_types))
            """, """
            triggers (keyspace_name text, table_name text, trigger_name text, options frozen<map<text, text>>,
                PRIMARY KEY (keyspace_name, table_name, trigger_name))
            """, """
            column_masks (keyspace_name text, table_name text, column_name text,
                function_argument_nulls frozen<list<boolean>>, function_argument_types frozen<list<text>>,
                function_argument_values frozen<list<text>>, function_keyspace text, function_name text,
                PRIMARY KEY (keyspace_name, table_name, column_name))
            """);

    private final UnaryOperator<Schema> withSystemKeyspaces;

    private SchemaTables(UnaryOperator<Schema> withSystemKeyspaces) {
        this.withSystemKeyspaces = withSystemKeyspaces;
    }

    static List<VirtualTable> of(UnaryOperator<Schema> withSystemKeyspaces) {
        SchemaTables tables = new SchemaTables(withSystemKeyspaces);
        ImmutableList.Builder<VirtualTable> all = ImmutableList.builder();
        all.add(
                tables.byKeyspace(SYSTEM_SCHEMA.define(KEYSPACES), SchemaRows::keyspace),
                tables.byKeyspace(SYSTEM_SCHEMA.define(TYPES), SchemaRows::types),
                tables.byTable(SYSTEM_SCHEMA.define(TABLES), SchemaRows::table),
                tables.byTable(SYSTEM_SCHEMA.define(VIEWS), SchemaRows::view),
                tables.byTable(SYSTEM_SCHEMA.define(COLUMNS), SchemaRows::columns),
                tables.byTable(SYSTEM_SCHEMA.define(DROPPED_COLUMNS), SchemaRows::droppedColumns),
                tables.byTable(SYSTEM_SCHEMA.define(INDEXES), SchemaRows::indexes),
                tables.byKeyspace(SYSTEM_VIRTUAL_SCHEMA.define(VIRTUAL_KEYSPACES), SchemaRows::keyspace),
                tables.byTable(SYSTEM_VIRTUAL_SCHEMA.define(VIRTUAL_TABLES), SchemaRows::table),
                tables.byTable(SYSTEM_VIRTUAL_SCHEMA.define(COLUMNS), SchemaRows::columns));
        ALWAYS_EMPTY.forEach(definition -> all.add(ComputedTable.empty(SYSTEM_SCHEMA.define(definition))));
        return all.build();
    }

    private VirtualTable byTable(Table definition, BiFunction<SchemaRows, Table, Stream<Cells>> contents) {
        return byKeyspace(
                definition,
                (rows, keyspace) ->
                        rows.schema().tables(keyspace.name()).stream().flatMap(table -> contents.apply(rows, table)));
    }

    /** Drivers read every row after each DDL statement, and then again by pages, so the latest rows are kept. */
    private VirtualTable byKeyspace(Table definition, BiFunction<SchemaRows, Keyspace, Stream<Cells>> contents) {
        boolean virtual = SystemKeyspace.isVirtual(definition.keyspace());
        return new RememberedTable(ComputedTable.of(definition, schema -> {
            SchemaRows rows = new SchemaRows(withSystemKeyspaces.apply(schema));
            return rows.schema().keyspaces().stream()
                    .filter(keyspace -> SystemKeyspace.isVirtual(keyspace.name()) == virtual)
                    .flatMap(keyspace -> contents.apply(rows, keyspace));
        }));
    }
}
