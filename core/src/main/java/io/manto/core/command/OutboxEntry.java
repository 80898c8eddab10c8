package io.manto.core.command;

import io.manto.core.key.RowKey;
import io.manto.core.row.Row;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Something that a shard's outbox holds until it has been delivered. Sequences rise, from 1, within a feed. */
public sealed interface OutboxEntry {
    long sequence();

    /** The version by which it is to be mapped. */
    long schemaVersion();

    /**
     * A row before and after one command, expiry or build step. Null stands for no live row.
     *
     * @param targets the storage ids of the views or global indexes that it counts for, in {@code schemaVersion}
     */
    record Change(
            long sequence,
            long schemaVersion,
            int tableId,
            List<Integer> targets,
            @Nullable Row before,
            @Nullable Row after)
            implements OutboxEntry {
        public RowKey key() {
            return Objects.requireNonNull(before == null ? after : before).key();
        }
    }

    /** The entries before it have every row that the shard had for a new view or global index. */
    record BuildEnd(long sequence, long schemaVersion, int storageId) implements OutboxEntry {}

    /** The parts of a logged batch that belong to other shards. */
    record BatchParts(long sequence, long schemaVersion, List<Mutation> mutations) implements OutboxEntry {}
}
