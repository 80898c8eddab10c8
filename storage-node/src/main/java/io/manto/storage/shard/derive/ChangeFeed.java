package io.manto.storage.shard.derive;

import io.manto.core.command.OutboxEntry;
import io.manto.core.error.MantoException;
import io.manto.core.key.RowKey;
import io.manto.core.row.Row;
import io.manto.storage.shard.outbox.Frontiers;
import io.manto.storage.shard.outbox.Outbox;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts one table's changes in one outbox, each stamped with the views or global indexes that it counts for. */
final class ChangeFeed {
    private final Outbox outbox;
    private final long schemaVersion;
    private final int tableId;
    private final List<Target> targets = new ArrayList<>();
    private List<Integer> allTargets = List.of();

    private record Target(Integer storageId, Derivation derivation, Interest interest, Frontiers.Frontier frontier) {
        boolean notices(@Nullable Row before, @Nullable Row after) {
            try {
                return interest.notices(before, after);
            } catch (RuntimeException e) {
                derivation.fail(MantoException.from(e).getMessage());
                return false;
            }
        }

        void touch(@Nullable Row row, long sequence) {
            try {
                if (row != null) {
                    interest.touch(row, frontier, sequence);
                }
            } catch (MantoException tooLong) {
                // The delivery of this change will fail the target, which concerns every read.
                frontier.touchAll(sequence);
            }
        }
    }

    ChangeFeed(Outbox outbox, long schemaVersion, int tableId) {
        this.outbox = outbox;
        this.schemaVersion = schemaVersion;
        this.tableId = tableId;
    }

    Backfill addTarget(int storageId, Derivation derivation, Interest interest) {
        Target target = new Target(storageId, derivation, interest, outbox.trackFrontier(storageId));
        targets.add(target);
        allTargets = targets.stream().map(Target::storageId).toList();
        List<Integer> alone = List.of(storageId);
        return new Backfill() {
            @Override
            public void add(Row row) {
                if (target.notices(null, row)) {
                    target.frontier().touchAll(outbox.nextSequence());
                    emit(alone, null, row);
                }
            }

            @Override
            public void end() {
                outbox.append(new OutboxEntry.BuildEnd(outbox.nextSequence(), schemaVersion, storageId));
            }
        };
    }

    /** Null stands for no live row. */
    void follow(RowKey key, @Nullable Row before, @Nullable Row after) {
        if (targets.isEmpty()) {
            return;
        }
        List<Integer> concerned = new ArrayList<>(targets.size());
        for (Target target : targets) {
            if (target.derivation().follows(key) && target.notices(before, after)) {
                concerned.add(target.storageId());
                target.touch(before, outbox.nextSequence());
                target.touch(after, outbox.nextSequence());
            }
        }
        if (!concerned.isEmpty()) {
            emit(concerned.size() == targets.size() ? allTargets : concerned, before, after);
        }
    }

    private void emit(List<Integer> storageIds, @Nullable Row before, @Nullable Row after) {
        outbox.append(new OutboxEntry.Change(outbox.nextSequence(), schemaVersion, tableId, storageIds, before, after));
    }
}
