package io.manto.ingest.source.format;

import static io.manto.core.error.ErrorCode.INVALID;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Utf8;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.ScalarType;
import io.manto.core.type.ValueJson;
import io.manto.core.type.Values;
import io.manto.cql.write.JsonRows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a record's key and value as JSON. */
final class RecordJson {
    private final List<Column> primaryKey;
    private final JsonRows rows;

    RecordJson(Table table) {
        primaryKey = table.primaryKey();
        rows = new JsonRows(table);
    }

    static JsonNode readValue(byte[] value) {
        if (value.length == 0) {
            throw INVALID.exception("The value is empty. Only a null value deletes a row");
        }
        return ValueJson.read(text("value", value));
    }

    /** An object or a quoted string as JSON reads it, and anything else as the text that it is. */
    JsonNode readKey(byte @Nullable [] key) {
        if (key == null) {
            throw INVALID.exception("A delete needs a key that names the row");
        }
        String text = text("key", key);
        String start = text.stripLeading();
        try {
            return start.startsWith("{") || start.startsWith("\"") ? ValueJson.read(text) : TextNode.valueOf(text);
        } catch (MantoException e) {
            if (primaryKey.size() > 1) {
                throw e;
            }
            return TextNode.valueOf(text);
        }
    }

    /** The key as an object of columns, which it is unless it is the bare value of a one-column primary key. */
    JsonNode asObject(JsonNode key) {
        if (primaryKey.size() > 1) {
            if (!key.isObject()) {
                throw INVALID.exception(
                        "The key must be a JSON object with the columns %s",
                        primaryKey.stream().map(Column::name).toList());
            }
            return key;
        }
        Column column = primaryKey.get(0);
        return key.isObject() && (column.type() instanceof ScalarType || namesOnly(column, key))
                ? key
                : JsonNodeFactory.instance.objectNode().set(ValueJson.keyOf(column.name()), key);
    }

    private boolean namesOnly(Column column, JsonNode object) {
        return object.size() == 1
                && column.equals(rows.findColumn(object.fieldNames().next()));
    }

    private static String text(String part, byte[] bytes) {
        if (bytes.length > Limits.REQUEST_BYTES) {
            throw INVALID.exception(
                    "The %s has %d bytes, which is over the limit of %d", part, bytes.length, Limits.REQUEST_BYTES);
        }
        if (!Utf8.isWellFormed(bytes)) {
            throw INVALID.exception("The %s is not UTF-8 text", part);
        }
        return Values.toText(bytes);
    }
}
