package io.manto.gateway.read;

import io.manto.core.command.Feed;
import io.manto.core.read.Freshness;
import io.manto.core.read.IndexScan;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Table;
import io.manto.core.service.DeliveryService;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.plan.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;

/** Holds a read of a view or a global index until all that was written to its table before has been delivered. */
final class DeliveryBarrier {
    private final Backend backend;
    private final Freshness freshness;
    private final Set<Integer> built = ConcurrentHashMap.newKeySet();

    DeliveryBarrier(Backend backend, Freshness freshness) {
        this.backend = backend;
        this.freshness = freshness;
    }

    CompletableFuture<?> await(Table table, Route route) {
        if (route instanceof Route.Global global) {
            return Futures.allDone(global.terms().stream()
                    .map(IndexScan.Term::storageId)
                    .distinct()
                    .map(storageId -> await(Feed.INDEXES, backend.services().indexes(), storageId))
                    .toList());
        }
        return table.isView() ? await(Feed.VIEWS, backend.services().views(), table.storageId()) : Futures.done();
    }

    private CompletableFuture<?> await(Feed feed, DeliveryService service, int storageId) {
        if (!freshness.allowStale()) {
            return onEveryShard(shard -> service.awaitDelivered(shard, storageId, freshness.schemaVersion()));
        }
        if (built.contains(storageId)) {
            return Futures.done();
        }
        // A stale read may miss the latest writes, but not half of the table.
        return onEveryShard(shard -> backend.services().storage().frontier(shard, feed, storageId, freshness))
                .thenRun(() -> built.add(storageId));
    }

    private CompletableFuture<?> onEveryShard(IntFunction<CompletableFuture<?>> call) {
        List<CompletableFuture<?>> waiting = new ArrayList<>();
        for (int shard = 0; shard < backend.shards().count(); shard++) {
            CompletableFuture<?> answer = call.apply(shard);
            if (!Futures.succeeded(answer)) {
                waiting.add(answer);
            }
        }
        return waiting.isEmpty() ? Futures.done() : Futures.allDone(waiting);
    }
}
