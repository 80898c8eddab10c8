package io.manto.gateway.read;

import static java.util.Arrays.compareUnsigned;

import io.manto.core.key.KeyRange;
import io.manto.core.key.KeyRanges;
import io.manto.core.key.ShardMap;
import io.manto.core.read.IndexScan;
import io.manto.core.runtime.Futures;
import io.manto.gateway.plan.Leg;
import io.manto.gateway.plan.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The rows that global indexes name, in key order. It takes turns: probes find keys, and then the rows up to the point
 * that every probe has reached are fetched. Their shards test each against the whole filter again, since an entry may
 * be older than its row.
 */
final class GlobalLookup implements RowSource {
    private static final int SPARE_KEYS = 8;

    private final Requests requests;
    private final ShardMap shards;
    private final List<KeyProbe> probes = new ArrayList<>();
    private final byte[] end;
    private byte[] from;
    private byte[] horizon;
    private List<KeyRange> beyondHorizon = List.of();
    private @Nullable Concatenation fetch;

    GlobalLookup(Requests requests, ShardMap shards, Route.Global route, Position position, int wanted) {
        byte[] resume = position.key();
        KeyRange keys = resume == null
                ? route.keys()
                : route.keys().intersect(new KeyRange(resume, route.keys().end()));
        this.requests = requests;
        this.shards = shards;
        this.end = keys.end();
        this.from = keys.start();
        this.horizon = from;
        int batch = wanted / Math.max(1, route.terms().size()) + SPARE_KEYS;
        route.terms().forEach(term -> probes.add(KeyProbe.ofTerm(requests, shards, term, keys, batch)));
        IndexScan local = route.local();
        if (local != null) {
            probes.add(KeyProbe.ofLocalScan(requests, shards, local, keys, batch));
        }
    }

    @Override
    public CompletableFuture<?> round(Page page) {
        return (fetch == null ? probe(page) : fetch.round(page)).thenRun(() -> {
            if (fetch != null && fetch.isExhausted()) {
                fetch = null;
                from = horizon;
            }
        });
    }

    private CompletableFuture<?> probe(Page page) {
        List<CompletableFuture<KeyProbe.Batch>> batches = new ArrayList<>();
        for (KeyProbe probe : probes) {
            if (compareUnsigned(probe.reached(), from) <= 0) {
                batches.add(probe.next());
            }
        }
        return Futures.all(batches).thenAccept(found -> startFetch(found, page));
    }

    private void startFetch(List<KeyProbe.Batch> batches, Page page) {
        List<KeyRange> candidates = new ArrayList<>(beyondHorizon);
        for (KeyProbe.Batch batch : batches) {
            candidates.addAll(batch.candidates());
            page.countWork(batch.work());
        }
        horizon = end;
        for (KeyProbe probe : probes) {
            horizon = compareUnsigned(probe.reached(), horizon) < 0 ? probe.reached() : horizon;
        }
        candidates = KeyRanges.union(candidates);
        beyondHorizon = KeyRanges.intersection(candidates, List.of(new KeyRange(horizon, end)));
        List<Leg> legs = Leg.byShard(KeyRanges.intersection(candidates, List.of(new KeyRange(from, horizon))), shards);
        fetch = new Concatenation(requests, new Route.Direct(legs, null, 1), Position.START);
    }

    @Override
    public boolean isExhausted() {
        return compareUnsigned(from, end) >= 0;
    }

    @Override
    public Position position() {
        return new Position(0, fetch == null ? from : fetch.nextKey());
    }
}
