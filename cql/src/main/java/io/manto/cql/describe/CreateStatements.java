package io.manto.cql.describe;

import static io.manto.core.type.Identifiers.quoteIfNeeded;
import static io.manto.core.type.Identifiers.quoteString;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.Streams;
import io.manto.core.aggregate.AggregateCall;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Source;
import io.manto.core.schema.Table;
import io.manto.core.schema.TableOptions;
import io.manto.core.schema.ViewDefinition;
import io.manto.core.type.Identifiers;
import io.manto.core.type.UserType;
import io.manto.cql.ddl.IndexOptions;
import io.manto.cql.ddl.IndexTargets;
import io.manto.cql.ddl.KeyspaceOptions;
import io.manto.cql.ddl.SystemKeyspace;
import io.manto.cql.ddl.TableOption;
import io.manto.cql.syntax.Describe.Kind;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Writes the statement that creates each thing in a schema. */
final class CreateStatements {
    private static final Comparator<Column> SINGLE_CELLS_FIRST = Comparator.comparing(Column::kind)
            .thenComparing(column -> column.type().isMultiCell());
    private static final String NEXT_ITEM = ",\n    ";

    private final Schema schema;
    private final boolean internals;

    CreateStatements(Schema schema, boolean internals) {
        this.schema = schema;
        this.internals = internals;
    }

    Description keyspace(Keyspace keyspace) {
        String name = quoteIfNeeded(keyspace.name());
        Map<String, String> replication = new LinkedHashMap<>();
        replication.put(
                "class",
                requireNonNull(keyspace.replication().get("class")).replace(KeyspaceOptions.STRATEGY_PACKAGE, ""));
        keyspace.replication().forEach(replication::putIfAbsent);
        String text = SystemKeyspace.isVirtual(keyspace.name())
                ? virtual("KEYSPACE " + name)
                : "CREATE KEYSPACE %s WITH replication = %s  AND durable_writes = %s;"
                        .formatted(name, map(replication, Identifiers::quoteString), keyspace.durableWrites());
        return Description.of(Kind.KEYSPACE, keyspace.name(), keyspace.name(), text);
    }

    Description type(UserType type) {
        String fields = Streams.zip(
                        type.fieldNames().stream(),
                        type.fieldTypes().stream(),
                        (name, fieldType) -> quoteIfNeeded(name) + " " + fieldType.toCql())
                .collect(joining(NEXT_ITEM));
        String text = "CREATE TYPE " + qualified(type.keyspace(), type.name()) + " (\n    " + fields + "\n);";
        return Description.of(Kind.TYPE, type.keyspace(), type.name(), text);
    }

    Description table(Table table) {
        boolean inlineKey = table.primaryKey().size() == 1;
        StringJoiner items = new StringJoiner(NEXT_ITEM, "TABLE " + table + " (\n    ", "\n)");
        for (Column column : table.columns().stream().sorted(SINGLE_CELLS_FIRST).toList()) {
            items.add(quoteIfNeeded(column.name()) + " " + column.type().toCql()
                    + (column.isStatic() ? " static" : "")
                    + (inlineKey && column.isPrimaryKey() ? " PRIMARY KEY" : ""));
        }
        if (!inlineKey) {
            items.add(primaryKey(table));
        }
        String text = SystemKeyspace.isVirtual(table.keyspace())
                ? virtual(items.toString())
                : "CREATE " + items + options(table);
        return Description.of(Kind.TABLE, table.keyspace(), table.name(), text);
    }

    Description view(Table view) {
        ViewDefinition definition = requireNonNull(view.view());
        Table base = requireNonNull(schema.findTable(definition.baseTableId()));
        String selectors = definition.allColumns()
                ? "*"
                : view.columns().stream()
                        .sorted(SINGLE_CELLS_FIRST)
                        .map(column -> selector(column, definition, base))
                        .collect(joining(", "));
        String text = "CREATE MATERIALIZED VIEW " + view + " AS"
                + "\n    SELECT " + selectors
                + "\n    FROM " + base
                + "\n    WHERE " + definition.whereClause()
                + (definition.grouped() ? "\n    GROUP BY " + names(view.primaryKey()) : "")
                + "\n    " + primaryKey(view)
                + "\n" + options(view);
        return Description.of(Kind.MATERIALIZED_VIEW, view.keyspace(), view.name(), text);
    }

    Description index(Table table, Index index) {
        Map<String, String> options = new TreeMap<>(index.options());
        String using = options.remove(IndexOptions.CLASS_NAME);
        String text =
                "CREATE " + (index.kind() == Index.Kind.GLOBAL ? "GLOBAL " : "") + (using == null ? "" : "CUSTOM ")
                        + "INDEX " + quoteIfNeeded(index.name()) + " ON " + table + " ("
                        + (index.kind() == Index.Kind.PARTITION ? "(" + names(table.partitionKey()) + "), " : "")
                        + IndexTargets.toCql(table, index) + ")"
                        + (using == null ? "" : " USING " + quoteString(using))
                        + (options.isEmpty() ? "" : " WITH OPTIONS = " + map(options, Identifiers::quoteString))
                        + ";";
        return Description.of(Kind.INDEX, table.keyspace(), index.name(), text);
    }

    Description source(Source source) {
        String text = "CREATE SOURCE %s FROM TOPIC %s INTO %s WITH format = '%s';"
                .formatted(
                        qualified(source.keyspace(), source.name()),
                        quoteString(source.topic()),
                        schema.findTable(source.tableId()),
                        Ascii.toLowerCase(source.format().name()));
        return Description.of(Kind.SOURCE, source.keyspace(), source.name(), text);
    }

    private String options(Table table) {
        StringJoiner options = new StringJoiner("\n    AND ", " WITH ", ";");
        if (internals) {
            options.add("ID = " + TableOption.id(table));
        }
        if (!table.clustering().isEmpty()) {
            options.add(table.clustering().stream()
                    .map(column -> quoteIfNeeded(column.name()) + (column.descending() ? " DESC" : " ASC"))
                    .collect(joining(", ", "CLUSTERING ORDER BY (", ")")));
        }
        for (TableOption option : TableOption.values()) {
            if (!table.isView() || option != TableOption.DEFAULT_TIME_TO_LIVE) {
                options.add(option + " = " + value(option, table.options()));
            }
        }
        return options.toString();
    }

    private static String value(TableOption option, TableOptions options) {
        return switch (option.form()) {
            case TEXT -> quoteString(option.text(options));
            case FLAG, COUNT, CHANCE -> option.text(options);
            case MAP ->
                map(option.map(options), option == TableOption.EXTENSIONS ? blob -> blob : Identifiers::quoteString);
        };
    }

    private static String selector(Column column, ViewDefinition view, Table base) {
        for (ViewDefinition.Aggregate aggregate : view.aggregates()) {
            if (aggregate.columnId() == column.id()) {
                AggregateCall call = aggregate.call();
                String argument = call.columnId() == AggregateCall.ROWS
                        ? "*"
                        : quoteIfNeeded(base.column(call.columnId()).name());
                return call.function() + "(" + argument + ") AS " + quoteIfNeeded(column.name());
            }
        }
        return quoteIfNeeded(column.name());
    }

    private static String primaryKey(Table table) {
        String partition = names(table.partitionKey());
        return "PRIMARY KEY (" + (table.partitionKey().size() > 1 ? "(" + partition + ")" : partition)
                + (table.clustering().isEmpty() ? "" : ", " + names(table.clustering())) + ")";
    }

    private static String names(List<Column> columns) {
        return columns.stream().map(column -> quoteIfNeeded(column.name())).collect(joining(", "));
    }

    private static String qualified(String keyspace, String name) {
        return quoteIfNeeded(keyspace) + "." + quoteIfNeeded(name);
    }

    private static String map(Map<String, String> map, UnaryOperator<String> literal) {
        return map.entrySet().stream()
                .map(entry -> quoteString(entry.getKey()) + ": " + literal.apply(entry.getValue()))
                .collect(joining(", ", "{", "}"));
    }

    private static String virtual(String structure) {
        return "/*\nWarning: this is virtual and cannot be recreated with CQL.\nVIRTUAL " + structure + ";\n*/";
    }
}
