package io.manto.delivery;

import io.manto.core.schema.Schema;

/**
 * What an item means for the shards. It must be a pure function: writes are told apart by their order alone, so a service
 * that restarts, or runs twice, has to give the same ones.
 */
public interface Mapper<T> {
    void map(Schema schema, T item, Writes writes);
}
