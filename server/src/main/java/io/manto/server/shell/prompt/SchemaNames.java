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
        return names("DESCRIBE KEYSPACES", 2);
    }

    /** Tables and views. */
    Stream<String> tables(String keyspace) {
        return inSchemaTables("SELECT table_name FROM %s.columns", keyspace, "").distinct();
    }

    Stream<String> columns(Name table) {
        return inSchemaTables(
                "SELECT column_name FROM %s.columns",
                table.keyspaceOr(session.keyspace()), " AND table_name = " + Identifiers.quoteString(table.name()));
    }

    Stream<String> indexes(String keyspace) {
        return names("SELECT index_name FROM system_schema.indexes" + where(keyspace), 0);
    }

    Stream<String> types(String keyspace) {
        return names("SELECT type_name FROM system_schema.types" + where(keyspace), 0);
    }

    Stream<String> sources(String keyspace) {
        return names("SELECT source_name FROM system_views.sources" + where(keyspace), 0);
    }

    private Stream<String> inSchemaTables(String select, String keyspace, String more) {
        return Stream.of("system_schema", "system_virtual_schema")
                .flatMap(catalog -> names(select.formatted(catalog) + where(keyspace) + more, 0));
    }

    private static String where(String keyspace) {
        return " WHERE keyspace_name = " + Identifiers.quoteString(keyspace);
    }

    /** A Tab is no place for an error: the next statement will meet it too. */
    private Stream<String> names(String cql, int column) {
        List<List<Value>> rows;
        try {
            rows = session.lookUp(cql);
        } catch (MantoException | CancellationException e) {
            return Stream.empty();
        }
        return rows.stream()
                .map(row -> Identifiers.quoteIfNeeded(row.get(column).getText()))
                .filter(name -> name.equals(Printable.line(name)));
    }
}
