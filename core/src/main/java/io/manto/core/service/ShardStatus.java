package io.manto.core.service;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One replica of a shard.
 *
 * @param appliedOffset the offset of the next record that it will apply
 * @param storage by storage id, for every table, view and index of its schema version
 */
public record ShardStatus(long appliedOffset, long schemaVersion, Map<Integer, Storage> storage) {
    /**
     * This shard's part of a table, view or index.
     *
     * @param built how far the build has come over this shard's base rows: below 1 until it is over, and 1 for a table
     * @param bytes an estimate
     */
    public record Storage(double built, @Nullable String failure, long bytes) {}
}
