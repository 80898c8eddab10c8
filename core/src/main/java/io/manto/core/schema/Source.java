package io.manto.core.schema;

/** A Kafka topic whose records are written to a table. */
public record Source(int id, String keyspace, String name, String topic, int tableId, Format format)
        implements SchemaObject {
    public enum Format {
        JSON,
        DEBEZIUM
    }
}
