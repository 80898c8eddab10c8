package io.manto.gateway.backup;

import io.manto.core.command.BackupEntry;
import io.manto.core.command.Feed;
import io.manto.core.command.Mutation;
import io.manto.core.command.OutboxEntry;
import io.manto.core.key.ShardMap;
import io.manto.core.schema.Schema;
import io.manto.core.service.Bookkeeping;
import io.manto.core.service.ShardSnapshot;
import java.util.ArrayList;
import java.util.List;

/** A snapshot of every shard, taken at about the same time. */
record Cut(Schema schema, ShardMap shards, List<ShardSnapshot> snapshots, List<Bookkeeping> books)
        implements AutoCloseable {
    List<Long> batchesTrimmed() {
        return books.stream().map(Bookkeeping::batchesTrimmed).toList();
    }

    /**
     * Whether all shards have one schema, and every logged batch that any has a part of can be made whole.
     *
     * @param trimmedBefore how far each shard's batches were known to be delivered before the first snapshot was taken.
     *     A batch that has been trimmed since may be in neither its own shard's outbox nor its target's snapshot.
     */
    boolean isConsistent(List<Long> trimmedBefore) {
        for (int home = 0; home < snapshots.size(); home++) {
            for (int target = 0; target < snapshots.size(); target++) {
                if (received(home, target) > snapshots.get(home).newest(Feed.BATCHES)) {
                    return false;
                }
            }
        }
        return batchesTrimmed().equals(trimmedBefore)
                && snapshots.stream().allMatch(snapshot -> snapshot.schemaVersion() == schema.version());
    }

    /** The parts of one shard's logged batches that were still on their way. */
    List<BackupEntry> undelivered(int home) {
        List<BackupEntry> parts = new ArrayList<>();
        for (OutboxEntry batch : books.get(home).batches()) {
            Mutation.byShard(((OutboxEntry.BatchParts) batch).mutations(), shards)
                    .forEach((target, part) -> {
                        if (received(home, target) < batch.sequence()) {
                            parts.add(new BackupEntry.BatchPart(part));
                        }
                    });
        }
        return parts;
    }

    private long received(int home, int target) {
        return books.get(target).received().getOrDefault(Feed.BATCHES.stream(home), 0L);
    }

    @Override
    public void close() {
        snapshots.forEach(ShardSnapshot::close);
    }
}
