package io.manto.gateway.read;

import io.manto.core.read.Freshness;
import io.manto.core.read.IndexScan;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Table;
import io.manto.core.service.DeliveryService;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.plan.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Holds a read of a view or a global index until all that was written to its table before has been delivered. */
final class DeliveryBarrier {
    private final Backend backend;
    private final Freshness freshness;

    DeliveryBarrier(Backend backend, Freshness freshness) {
        this.backend = backend;
        this.freshness = freshness;
    }

    CompletableFuture<?> await(Table table, Route route) {
        if (freshness.allowStale()) {
            return Futures.done();
        }
        if (route instanceof Route.Global global) {
            return Futures.allDone(global.terms().stream()
                    .map(IndexScan.Term::storageId)
                    .distinct()
                    .map(storageId -> await(backend.services().indexes(), storageId))
                    .toList());
        }
        return table.isView() ? await(backend.services().views(), table.storageId()) : Futures.done();
    }

    private CompletableFuture<?> await(DeliveryService service, int storageId) {
        List<CompletableFuture<?>> waiting = new ArrayList<>();
        for (int shard = 0; shard < backend.shards().count(); shard++) {
            CompletableFuture<?> answer = service.awaitDelivered(shard, storageId, freshness.schemaVersion());
            if (!Futures.succeeded(answer)) {
                waiting.add(answer);
            }
        }
        return waiting.isEmpty() ? Futures.done() : Futures.allDone(waiting);
    }
}
