package io.manto.ingest.source.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.manto.core.command.Edit;
import io.manto.core.command.Mutation;
import io.manto.core.error.MantoException;
import io.manto.core.key.RowKey;
import io.manto.core.schema.Column;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.type.ValueText;
import io.manto.cql.ddl.Ddl;
import io.manto.cql.parser.CqlParser;
import io.manto.cql.syntax.SchemaStatement;
import java.util.List;

/** A source's format, with what it makes of a record as text. Single quotes in a record stand for double quotes. */
final class Decoder {
    private final Table table;
    private final RecordFormat format;

    Decoder(String formatName, String columns) {
        Schema schema = Schema.EMPTY;
        for (String cql : List.of(
                "CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}",
                "CREATE TYPE stay (since date)",
                "CREATE TABLE t (" + columns + ")",
                "CREATE SOURCE s FROM TOPIC 't' INTO t WITH format = '" + formatName + "'")) {
            schema = Ddl.apply((SchemaStatement) CqlParser.parse(cql).statement(), "k", schema)
                    .schema();
        }
        table = schema.table("k", "t");
        format = RecordFormat.of(schema.findSource("k", "s"), schema);
    }

    String decode(String key, String value) {
        return decodeBytes(bytes(key), bytes(value));
    }

    String decodeBytes(byte[] key, byte[] value) {
        try {
            return format.decode(key, value) instanceof Effect.Write write
                    ? write.mutations().stream().map(this::text).collect(joining("; "))
                    : "TRUNCATE";
        } catch (MantoException e) {
            return "rejected: " + e.getMessage();
        }
    }

    private static byte[] bytes(String json) {
        return json == null ? null : json.replace('\'', '"').getBytes(UTF_8);
    }

    private String text(Mutation mutation) {
        Mutation.RowWrite write = (Mutation.RowWrite) mutation;
        return write.kind() + " " + text(write.key())
                + write.edits().stream().map(edit -> " " + text(edit)).collect(joining());
    }

    private String text(RowKey key) {
        return table.primaryKey().stream()
                .map(column -> ValueText.toLiteral(
                        column.type(),
                        column.kind() == Column.Kind.PARTITION_KEY
                                ? key.partitionValue(column.position())
                                : key.clusteringValue(column.position())))
                .collect(joining(","));
    }

    private String text(Edit edit) {
        Column column = table.column(edit.columnId());
        return edit instanceof Edit.Increment increment
                ? column.name() + "+=" + increment.delta()
                : column.name() + "=" + ValueText.toLiteral(column.type(), ((Edit.Assign) edit).value());
    }
}
