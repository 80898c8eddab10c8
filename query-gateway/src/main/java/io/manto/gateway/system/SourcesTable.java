package io.manto.gateway.system;

import static io.manto.cql.ddl.SystemKeyspace.SYSTEM_VIEWS;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Source;
import io.manto.core.schema.Table;
import io.manto.core.service.Sources;
import io.manto.gateway.engine.VirtualTable;
import java.util.List;

/** {@code system_views.sources}: how far each source has come, and what holds it up. */
final class SourcesTable {
    private static final Table TABLE = SYSTEM_VIEWS.define("""
            sources (keyspace_name text, source_name text, table_name text, topic text, format text, lag bigint,
                rows bigint, rejects bigint, lost bigint, failure text, warning text,
                PRIMARY KEY (keyspace_name, source_name))
            """);

    private SourcesTable() {}

    static VirtualTable of(Sources sources) {
        return new ComputedTable(
                TABLE,
                schema -> Futures.all(schema.objects(Source.class).stream()
                                .map(source -> sources.status(source, schema.version())
                                        .thenApply(status -> row(schema, source, status)))
                                .toList())
                        .thenApply(List::stream));
    }

    private static Cells row(Schema schema, Source source, Sources.Status status) {
        return Cells.inKeyspace(source.keyspace())
                .with("source_name", source.name())
                .with(
                        "table_name",
                        requireNonNull(schema.findTable(source.tableId())).name())
                .with("topic", source.topic())
                .with("format", Ascii.toLowerCase(source.format().name()))
                .with("lag", status.lag())
                .with("rows", status.rows())
                .with("rejects", status.rejects())
                .with("lost", status.lost())
                .with("failure", status.failure())
                .with("warning", status.warning());
    }
}
