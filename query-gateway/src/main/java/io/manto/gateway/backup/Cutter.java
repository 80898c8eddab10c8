package io.manto.gateway.backup;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.manto.core.command.Command;
import io.manto.core.error.ErrorCode;
import io.manto.core.read.Freshness;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Schema;
import io.manto.core.service.ShardSnapshot;
import io.manto.gateway.engine.Backend;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * Takes a consistent {@link Cut} under live writes, by taking cuts until one is. The delivery of logged batches is paused
 * meanwhile, so that the second nearly always is; the first only tells what has been delivered.
 */
final class Cutter {
    private static final int MAX_ATTEMPTS = 20;

    private final Backend backend;

    Cutter(Backend backend) {
        this.backend = backend;
    }

    CompletableFuture<Cut> cut() {
        return attempt(List.of(), 1)
                .whenComplete((cut, failure) -> Futures.whenDone(pauseBatches(false), resumed -> {}, lapses -> {}));
    }

    private CompletableFuture<Cut> attempt(List<Long> trimmedBefore, int number) {
        return pauseBatches(true)
                .thenCompose(paused -> backend.catalog().refresh())
                .thenCompose(this::take)
                .thenCompose(cut -> {
                    if (cut.isConsistent(trimmedBefore)) {
                        return completedFuture(cut);
                    }
                    cut.close();
                    if (number == MAX_ATTEMPTS) {
                        throw ErrorCode.UNAVAILABLE.exception("The schema keeps changing. Try the backup again");
                    }
                    return attempt(cut.batchesTrimmed(), number + 1);
                });
    }

    /** The first shard has the sources' bookmarks, and goes first so that none is ahead of the others' rows. */
    private CompletableFuture<Cut> take(Schema schema) {
        if (schema.findKeyspace(Keyspace.UNFINISHED_RESTORE) != null) {
            throw ErrorCode.INVALID.exception("There is nothing to back up until the restore has finished");
        }
        List<CompletableFuture<ShardSnapshot>> snapshots = new ArrayList<>(List.of(snapshot(0, schema)));
        IntStream.range(1, backend.shards().count())
                .forEach(shard -> snapshots.add(snapshots.get(0).thenCompose(first -> snapshot(shard, schema))));
        return Futures.all(snapshots)
                .thenCompose(all -> Futures.all(
                                all.stream().map(ShardSnapshot::bookkeeping).toList())
                        .thenApply(books -> new Cut(schema, backend.shards(), all, books)))
                .whenComplete((cut, failure) -> {
                    if (failure != null) {
                        snapshots.stream()
                                .filter(Futures::succeeded)
                                .forEach(taken -> taken.join().close());
                    }
                });
    }

    private CompletableFuture<ShardSnapshot> snapshot(int shard, Schema schema) {
        return backend.services()
                .storage()
                .snapshot(shard, ShardSnapshot.WHOLE, new Freshness(schema.version(), false));
    }

    private CompletableFuture<?> pauseBatches(boolean paused) {
        return Futures.allDone(IntStream.range(0, backend.shards().count())
                .mapToObj(shard -> backend.log().append(shard, 0, new Command.PauseBatches(paused)))
                .toList());
    }
}
