package io.manto.cql.ddl;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.error.AlreadyExistsException;
import io.manto.core.schema.Column;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.schema.TableOptions;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.cql.syntax.Definition;
import io.manto.cql.syntax.SchemaStatement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** CREATE TABLE. */
final class CreateTable {
    private CreateTable() {}

    static DdlResult apply(SchemaStatement.CreateTable statement, Scope scope) {
        String name = statement.name().name();
        String keyspace = scope.existingKeyspace(statement.name()).name();
        if (statement.primaryKeys().size() != 1) {
            throw INVALID.exception(
                    "%s specified for table '%s' (exactly one required)",
                    statement.primaryKeys().isEmpty() ? "No PRIMARY KEY" : "Multiple PRIMARY KEY", name);
        }
        Set<String> declared = new HashSet<>();
        for (Definition column : statement.columns()) {
            if (!declared.add(column.name())) {
                throw INVALID.exception("Duplicate column '%s' declaration for table '%s'", column.name(), name);
            }
        }
        TableOptions options = TableOption.create(statement.options());
        if (scope.findTableOrView(statement.name()) != null) {
            return scope.unchangedIf(statement.ifNotExists(), new AlreadyExistsException(keyspace, name));
        }
        NameRules.check("Table", name);
        Table table = Table.builder(scope.editor().newId(), keyspace, name)
                .options(options)
                .columns(columns(statement, keyspace, scope.schema()))
                .build();
        if (table.hasStatics() && table.clustering().isEmpty()) {
            throw INVALID.exception(
                    "Static columns are only useful (and thus allowed) if the table has at least one clustering column");
        }
        checkCounters(table);
        return scope.finish(DdlResult.Change.CREATED, table);
    }

    static List<Column> columns(SchemaStatement.CreateTable statement, String keyspace, Schema schema) {
        String owner = "table '" + statement.name().name() + "'";
        Map<String, Column> columns = new HashMap<>();
        for (Definition definition : statement.columns()) {
            Column column = column(columns.size(), definition, DeclaredTypes.ofColumn(definition, keyspace, schema));
            columns.put(column.name(), column);
        }
        KeyColumns.of(statement.primaryKeys().get(0), statement.clusteringOrder(), columns, owner)
                .forEach(column -> columns.put(column.name(), column));
        return List.copyOf(columns.values());
    }

    static Column column(int id, Definition definition, CqlType type) {
        return definition.isStatic()
                ? Column.ofStatic(id, definition.name(), type)
                : Column.regular(id, definition.name(), type);
    }

    static void checkCounters(Table table) {
        if (!table.isCounter()) {
            return;
        }
        if (table.columns().stream()
                .anyMatch(column -> !column.isPrimaryKey() && column.type() != ScalarType.COUNTER)) {
            throw INVALID.exception("Cannot mix counter and non counter columns in the same table");
        }
        if (table.defaultTimeToLive() > 0) {
            throw INVALID.exception("Cannot set default_time_to_live on a table with counters");
        }
    }
}
