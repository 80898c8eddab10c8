package io.manto.delivery.check;

import io.manto.core.bytes.Bytes;
import io.manto.core.command.OutboxEntry;
import io.manto.core.key.RowKey;
import io.manto.core.row.Row;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.core.service.ShardSnapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A table and one of its views or indexes, standing still and in step.
 *
 * <p>The table is read from a snapshot of each shard. The view is read from later snapshots, which have all that the first
 * ones call for and some changes more. Their marks say exactly which, and a row that those changes touch is shown to each
 * target shard as that shard last heard of it. So no write, however frequent, can look like a difference.
 */
public final class Cut {
    /** Takes the table's rows. */
    public interface RowVisitor {
        /** {@code row} lies on {@code shard}, and counts only for what it puts on the shards that {@code seenBy} passes. */
        void visit(int shard, Row row, IntPredicate seenBy);
    }

    /**
     * One shard's part of the table.
     *
     * @param changes those that came after the snapshot, in order
     * @param heard for each target shard, the sequence up to which it has applied them
     */
    record Source(ShardSnapshot snapshot, List<OutboxEntry.Change> changes, List<Long> heard) {}

    private final List<Source> sources;
    private final List<ShardSnapshot> targets;
    private final Scheduler scheduler;

    Cut(List<Source> sources, List<ShardSnapshot> targets, Scheduler scheduler) {
        this.sources = sources;
        this.targets = targets;
        this.scheduler = scheduler;
    }

    /** The latest that any of it has. */
    long schemaVersion() {
        return targets.stream().mapToLong(ShardSnapshot::schemaVersion).max().orElseThrow();
    }

    public CompletableFuture<@Nullable Void> tableRows(Table table, RowVisitor visitor) {
        return eachShard(shard -> {
            Source source = sources.get(shard);
            Set<RowKey> changed = visitChanged(shard, source, visitor);
            return scan(from -> source.snapshot().rows(table.storageId(), from), row -> {
                if (changed.isEmpty() || !changed.contains(row.key())) {
                    visitor.visit(shard, row, target -> true);
                }
            });
        });
    }

    public CompletableFuture<@Nullable Void> viewRows(Table view, ObjIntConsumer<Row> visitor) {
        return eachShard(shard ->
                scan(from -> targets.get(shard).rows(view.storageId(), from), row -> visitor.accept(row, shard)));
    }

    public CompletableFuture<@Nullable Void> indexEntries(Index index, ObjIntConsumer<ShardSnapshot.Entry> visitor) {
        return eachShard(shard -> scan(
                from -> targets.get(shard).entries(index.storageId(), from), entry -> visitor.accept(entry, shard)));
    }

    /** Visits each version of each row that has changed, for the targets that heard of it and not of the next. */
    private static Set<RowKey> visitChanged(int shard, Source source, RowVisitor visitor) {
        Map<RowKey, OutboxEntry.Change> latest = new HashMap<>();
        for (OutboxEntry.Change change : source.changes()) {
            Row before = change.before();
            OutboxEntry.Change previous = latest.put(change.key(), change);
            if (before != null) {
                long since = previous == null ? Long.MIN_VALUE : previous.sequence();
                visitor.visit(shard, before, heardBetween(source, since, change.sequence()));
            }
        }
        for (OutboxEntry.Change change : latest.values()) {
            Row after = change.after();
            if (after != null) {
                visitor.visit(shard, after, heardBetween(source, change.sequence(), Long.MAX_VALUE));
            }
        }
        return latest.keySet();
    }

    private static IntPredicate heardBetween(Source source, long since, long until) {
        return target -> since <= source.heard().get(target) && source.heard().get(target) < until;
    }

    private CompletableFuture<@Nullable Void> eachShard(IntFunction<CompletableFuture<@Nullable Void>> action) {
        CompletableFuture<@Nullable Void> all = Futures.done();
        for (int next = 0; next < targets.size(); next++) {
            int shard = next;
            all = all.thenCompose(unused -> action.apply(shard));
        }
        return all;
    }

    private <T> CompletableFuture<@Nullable Void> scan(
            Function<byte[], CompletableFuture<ShardSnapshot.Slice<T>>> read, Consumer<T> visitor) {
        AtomicReference<byte @Nullable []> from = new AtomicReference<>(Bytes.EMPTY);
        return Futures.repeat(() -> read.apply(Objects.requireNonNull(from.get()))
                .thenApplyAsync(
                        slice -> {
                            slice.items().forEach(visitor);
                            from.set(slice.next());
                            return slice.next() != null;
                        },
                        scheduler));
    }
}
