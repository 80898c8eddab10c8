package io.manto.ingest.source.format;

import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Source;
import io.manto.core.schema.Table;
import io.manto.cql.write.RowWriter;
import org.jspecify.annotations.Nullable;

/** One way of writing rows as records. */
public interface RecordFormat {
    /** Throws {@code INVALID}, with the cause, for a record that is to be rejected. */
    Effect decode(byte @Nullable [] key, byte @Nullable [] value);

    static RecordFormat of(Source source, Schema schema) {
        Table table = schema.findTable(source.tableId());
        if (table == null) {
            throw ErrorCode.SCHEMA_CHANGED.exception("The source's table has been dropped");
        }
        RowWriter writer = new RowWriter(schema, table);
        return switch (source.format()) {
            case JSON -> new JsonFormat(table, writer);
            case DEBEZIUM -> new DebeziumFormat(table, writer);
        };
    }
}
