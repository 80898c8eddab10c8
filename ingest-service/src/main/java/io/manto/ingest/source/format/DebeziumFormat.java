package io.manto.ingest.source.format;

import static io.manto.core.error.ErrorCode.INVALID;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.manto.core.command.Mutation;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.ValueText;
import io.manto.cql.write.JsonRows;
import io.manto.cql.write.RowWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Debezium's change events, as Kafka Connect's JSON converter writes them, with or without schemas. */
final class DebeziumFormat implements RecordFormat {
    private final int keyColumns;
    private final RowWriter writer;
    private final JsonRows rows;
    private final RecordJson json;

    DebeziumFormat(Table table, RowWriter writer) {
        this.writer = writer;
        keyColumns = table.primaryKey().size();
        rows = new JsonRows(table);
        json = new RecordJson(table);
    }

    @Override
    public Effect decode(byte @Nullable [] key, byte @Nullable [] value) {
        Datum event = value == null ? null : Datum.unwrap(RecordJson.readValue(value));
        if (event == null || event.json().isNull()) {
            return new Effect.Write(deleteByKey(key));
        }
        JsonNode operation = event.json().path("op");
        return switch (operation.asText()) {
            case "c", "r" -> new Effect.Write(insert(event));
            case "u" -> new Effect.Write(update(event));
            case "d" -> new Effect.Write(delete(event, key));
            case "t" -> new Effect.Truncate();
            default ->
                throw INVALID.exception(
                        "Not a Debezium change event: op must be c, r, u, d or t, but is %s",
                        operation.isMissingNode() ? "missing" : ValueText.excerpt(operation.toString()));
        };
    }

    private List<Mutation> insert(Datum event) {
        Datum after = event.field("after");
        if (!after.json().isObject()) {
            throw INVALID.exception("The change event has no row in its field 'after'");
        }
        return writer.insert(read(after));
    }

    /** The table's key need not be that of the captured table, so an update may move a row. */
    private List<Mutation> update(Datum event) {
        List<Mutation> insert = insert(event);
        Datum oldKey = keyOf(event.field("before"));
        if (!isWhole(oldKey)) {
            return insert;
        }
        List<Mutation> delete = writer.delete(read(oldKey));
        if (delete.equals(writer.delete(read(keyOf(event.field("after")))))) {
            return insert;
        }
        List<Mutation> move = new ArrayList<>(delete);
        move.addAll(insert);
        return move;
    }

    private List<Mutation> delete(Datum event, byte @Nullable [] key) {
        Datum oldKey = keyOf(event.field("before"));
        return isWhole(oldKey) ? writer.delete(read(oldKey)) : deleteByKey(key);
    }

    private List<Mutation> deleteByKey(byte @Nullable [] key) {
        Datum datum = Datum.unwrap(json.readKey(key));
        return writer.delete(read(keyOf(new Datum(json.asObject(datum.json()), datum.schema()))));
    }

    /** Those of the row's fields that give a primary key column a value. */
    private Datum keyOf(Datum row) {
        ObjectNode key = JsonNodeFactory.instance.objectNode();
        for (Map.Entry<String, JsonNode> field : row.json().properties()) {
            Column column = rows.findColumn(field.getKey());
            if (column != null && column.isPrimaryKey() && !field.getValue().isNull()) {
                key.set(field.getKey(), field.getValue());
            }
        }
        return new Datum(key, row.schema());
    }

    private boolean isWhole(Datum key) {
        return key.json().size() >= keyColumns;
    }

    private byte[] @Nullable [] read(Datum row) {
        return rows.read(row.json(), (name, column, unused) -> DebeziumValues.decode(column.type(), row.field(name)));
    }
}
