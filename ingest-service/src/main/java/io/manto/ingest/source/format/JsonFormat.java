package io.manto.ingest.source.format;

import io.manto.core.schema.Table;
import io.manto.cql.write.JsonRows;
import io.manto.cql.write.RowWriter;
import org.jspecify.annotations.Nullable;

/** A value is a row, or some of its columns. A null value deletes the row that the key names. */
final class JsonFormat implements RecordFormat {
    private final RowWriter writer;
    private final JsonRows rows;
    private final RecordJson json;

    JsonFormat(Table table, RowWriter writer) {
        this.writer = writer;
        rows = new JsonRows(table);
        json = new RecordJson(table);
    }

    @Override
    public Effect decode(byte @Nullable [] key, byte @Nullable [] value) {
        return new Effect.Write(
                value == null
                        ? writer.delete(rows.read(json.asObject(json.readKey(key))))
                        : writer.insert(rows.read(RecordJson.readValue(value))));
    }
}
