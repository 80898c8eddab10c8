package io.manto.cql.write;

import static io.manto.core.error.ErrorCode.INVALID;

import com.fasterxml.jackson.databind.JsonNode;
import io.manto.core.error.MantoException;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.ValueJson;
import io.manto.core.type.ValueText;
import io.manto.core.type.Values;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads JSON objects as rows of a table, in the form that {@link RowWriter} takes. */
public final class JsonRows {
    private final Table table;
    private final boolean exactNamesFirst;

    /** For JSON from outside CQL: a key that is a column's name needs no double quotes to keep its capitals. */
    public JsonRows(Table table) {
        this(table, true);
    }

    JsonRows(Table table, boolean exactNamesFirst) {
        this.table = table;
        this.exactNamesFirst = exactNamesFirst;
    }

    /** The values by column id, with {@link Values#UNSET} for those that are absent; or {@code INVALID}. */
    public byte[] @Nullable [] read(JsonNode object) {
        return read(object, (key, column, json) -> ValueJson.fromJson(column.type(), json));
    }

    /** Likewise, for values that are not spelled as CQL spells them. */
    public byte[] @Nullable [] read(JsonNode object, Decoder decoder) {
        if (!object.isObject()) {
            throw INVALID.exception(
                    "Expected a JSON object, but got a JSON %s: %s",
                    object.getNodeType().name().toLowerCase(Locale.ROOT), ValueText.excerpt(object.toString()));
        }
        byte[] @Nullable [] values = RowWriter.blankRow(table);
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            Column column = findColumn(field.getKey());
            if (column == null) {
                throw INVALID.exception(
                        "JSON values map contains unrecognized column: %s",
                        ValueText.excerpt(ValueJson.nameOf(field.getKey())));
            }
            try {
                values[column.id()] = decoder.decode(field.getKey(), column, field.getValue());
            } catch (MantoException e) {
                throw INVALID.exception("Error decoding JSON value for %s: %s", column.name(), e.getMessage());
            }
        }
        return values;
    }

    public @Nullable Column findColumn(String key) {
        Column exact = exactNamesFirst ? table.findColumn(key) : null;
        return exact != null ? exact : table.findColumn(ValueJson.nameOf(key));
    }

    /** From one field to its column's value, null or {@link Values#UNSET}. */
    public interface Decoder {
        byte @Nullable [] decode(String key, Column column, JsonNode json);
    }
}
