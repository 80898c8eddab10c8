package io.manto.ingest.source.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;

/** A value from Kafka Connect, and its schema, which is a missing node if the converter left schemas out. */
record Datum(JsonNode json, JsonNode schema) {
    static Datum unwrap(JsonNode document) {
        return document.size() == 2 && document.has("schema") && document.has("payload")
                ? new Datum(document.get("payload"), document.get("schema"))
                : new Datum(document, MissingNode.getInstance());
    }

    Datum field(String name) {
        for (JsonNode field : schema.path("fields")) {
            if (name.equals(field.path("field").textValue())) {
                return new Datum(json.path(name), field);
            }
        }
        // A map has one schema for all its values.
        return new Datum(json.path(name), schema.path("values"));
    }

    Datum element(int index) {
        return new Datum(json.path(index), schema.path("items"));
    }

    /** Such as {@code io.debezium.time.Date}. Empty if it has none. */
    String logicalType() {
        return schema.path("name").asText();
    }
}
