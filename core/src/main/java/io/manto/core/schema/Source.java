package io.manto.core.schema;

import org.jspecify.annotations.Nullable;

/**
 * A Kafka topic whose records are written to a table.
 *
 * @param lastTruncation names the last record that emptied the table, if any has
 */
public record Source(
        int id,
        String keyspace,
        String name,
        String topic,
        int tableId,
        Format format,
        @Nullable String lastTruncation) implements SchemaObject {
    public Source(int id, String keyspace, String name, String topic, int tableId, Format format) {
        this(id, keyspace, name, topic, tableId, format, null);
    }

    public Source truncatedBy(String record) {
        return new Source(id, keyspace, name, topic, tableId, format, record);
    }

    /** What the names of a source's streams start with. It is stored. */
    public static String streamPrefix(int sourceId) {
        return "source/" + sourceId + '/';
    }

    public enum Format {
        JSON,
        DEBEZIUM
    }
}
