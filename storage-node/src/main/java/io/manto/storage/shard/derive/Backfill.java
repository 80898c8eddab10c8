package io.manto.storage.shard.derive;

import io.manto.core.row.Row;

/** Where a build puts the rows that it passes. */
public interface Backfill {
    /** The row has a live cell. */
    void add(Row row);

    /** The shard has no more. */
    default void end() {}
}
