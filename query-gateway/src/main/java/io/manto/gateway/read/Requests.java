package io.manto.gateway.read;

import io.manto.core.aggregate.AggregateCall;
import io.manto.core.key.KeyRange;
import io.manto.core.predicate.Predicate;
import io.manto.core.read.Freshness;
import io.manto.core.read.IndexScan;
import io.manto.core.read.ReadRequest;
import io.manto.core.read.ReadResult;
import io.manto.core.read.TermLookup;
import io.manto.gateway.plan.Leg;
import io.manto.gateway.plan.Query;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Makes and sends the requests of one execution. */
record Requests(
        Shards shards,
        Freshness freshness,
        Query query,
        Predicate filter,
        ReadRequest.Shape shape,
        List<AggregateCall> aggregates) {
    CompletableFuture<ReadResult> read(Leg leg, @Nullable IndexScan scan, ReadRequest.Window window) {
        return shards.read(
                leg.shard(),
                new ReadRequest(
                        freshness,
                        query.table().storageId(),
                        leg.ranges(),
                        scan,
                        filter,
                        shape,
                        window,
                        aggregates,
                        query.columnIds()));
    }

    CompletableFuture<List<byte[]>> lookUp(int shard, IndexScan.Term term, KeyRange keys, int limit) {
        return shards.lookUp(shard, new TermLookup(freshness, term.storageId(), term.term(), keys, limit));
    }
}
