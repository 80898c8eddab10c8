package io.manto.gateway.read;

import io.manto.core.command.Footprint;
import io.manto.core.key.Murmur3;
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

/** Holds a read of a view or a global index until every earlier change to what it reads has been delivered. */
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
                    .map(storageId ->
                            await(backend.services().indexes(), storageId, footprint(storageId, global.terms())))
                    .toList());
        }
        int storageId = table.storageId();
        return table.isView()
                ? await(backend.services().views(), storageId, footprint(storageId, (Route.Direct) route))
                : Futures.done();
    }

    private static int footprint(int storageId, List<IndexScan.Term> terms) {
        return terms.size() == 1
                ? Footprint.ofPartition(storageId, Murmur3.token(terms.get(0).term()))
                : Footprint.ofAll(storageId);
    }

    private static int footprint(int storageId, Route.Direct route) {
        return route.legs().size() == 1
                ? Footprint.ofRanges(storageId, route.legs().get(0).ranges())
                : Footprint.ofAll(storageId);
    }

    private CompletableFuture<?> await(DeliveryService service, int storageId, int footprint) {
        List<CompletableFuture<?>> waiting = new ArrayList<>();
        for (int shard = 0; shard < backend.shards().count(); shard++) {
            CompletableFuture<?> answer =
                    service.awaitDelivered(shard, storageId, footprint, freshness.schemaVersion());
            if (!Futures.succeeded(answer)) {
                waiting.add(answer);
            }
        }
        return waiting.isEmpty() ? Futures.done() : Futures.allDone(waiting);
    }
}
