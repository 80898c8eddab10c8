package io.manto.server.shell.prompt;

import io.manto.api.v1.Value;
import io.manto.core.error.MantoException;
import io.manto.core.type.Identifiers;
import io.manto.cql.syntax.Name;
import io.manto.server.shell.Session;
import io.manto.server.terminal.Printable;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/** The schema's names, quoted as CQL needs. Each Tab asks the server, so they are never out of date. */
record SchemaNames(Session session) {
    Stream<String> keyspaces() {
        return inBothCatalogs("keyspace_name", "keyspaces");
    }

    /** Tables and views. */
    Stream<String> tables(String keyspace) {
        return inBothCatalogs("table_name", "columns" + where(keyspace));
    }

    Stream<String> columns(Name table) {
        String ofTable = " AND table_name = " + Identifiers.quoteString(table.name());
        return inBothCatalogs("column_name", "columns" + where(table.keyspaceOr(session.keyspace())) + ofTable);
    }

    Stream<String> indexes(String keyspace) {
        return names("SELECT index_name FROM system_schema.indexes" + where(keyspace));
    }

    Stream<String> types(String keyspace) {
        return names("SELECT type_name FROM system_schema.types" + where(keyspace));
    }

    Stream<String> sources(String keyspace) {
        return names("SELECT source_name FROM system_views.sources" + where(keyspace));
    }

    private Stream<String> inBothCatalogs(String column, String rows) {
        return Stream.of("system_schema", "system_virtual_schema")
                .flatMap(catalog -> names("SELECT %s FROM %s.%s".formatted(column, catalog, rows)));
    }

    private static String where(String keyspace) {
        return " WHERE keyspace_name = " + Identifiers.quoteString(keyspace);
    }

    /** A Tab is no place for an error: the next statement will meet it too. */
    private Stream<String> names(String cql) {
        List<List<Value>> rows;
        try {
            rows = session.lookUp(cql);
        } catch (MantoException | CancellationException e) {
            return Stream.empty();
        }
        return rows.stream()
                .map(row -> Identifiers.quoteIfNeeded(row.get(0).getText()))
                .filter(name -> name.equals(Printable.line(name)));
    }
}
