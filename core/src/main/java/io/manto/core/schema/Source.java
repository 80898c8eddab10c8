package io.manto.core.schema;

/** A Kafka topic whose records are written to a table. */
public record Source(int id, String keyspace, String name, String topic, int tableId, Format format)
        implements SchemaObject {
    /** What the names of a source's streams start with. It is stored. */
    public static String streamPrefix(int sourceId) {
        return "source/" + sourceId + '/';
    }

    public enum Format {
        JSON,
        DEBEZIUM
    }
}
