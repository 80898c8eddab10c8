package io.manto.gateway.plan;

import io.manto.core.read.IndexScan;
import io.manto.core.read.IndexStatistics;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Index;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.gateway.engine.Backend;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What this gateway knows of each index. Planning never waits for it: it uses what there is, and asks for more. */
public final class Statistics {
    private static final long MAX_AGE_MICROS = 30_000_000;

    /** The share of an index that a range is taken to hold. */
    private static final double RANGE_SHARE = 0.1;

    private static final Logger LOG = LoggerFactory.getLogger(Statistics.class);

    private final Backend backend;
    private final Map<Integer, Known> byStorageId = new ConcurrentHashMap<>();

    private static final class Known {
        final LongAdder uses = new LongAdder();
        final AtomicLong dueMicros = new AtomicLong(Long.MIN_VALUE);
        volatile @Nullable IndexEstimate estimate;
    }

    public Statistics(Backend backend) {
        this.backend = backend;
    }

    /** Counts one query for each index that it reads. */
    public void countUses(Route route, RowOrder order) {
        List<Known> used = new ArrayList<>(2);
        route.forEachIndex(order, storageId -> {
            Known known = known(storageId);
            if (!used.contains(known)) {
                used.add(known);
                known.uses.increment();
            }
        });
    }

    /** By this gateway's queries, since it started. */
    public long uses(Index index) {
        return known(index.storageId()).uses.sum();
    }

    /** Asks the shards now. If one cannot answer, what was known stays. */
    public CompletableFuture<?> refresh(Index index) {
        List<CompletableFuture<IndexStatistics>> parts = new ArrayList<>();
        for (int shard = 0; shard < backend.shards().count(); shard++) {
            parts.add(backend.services().storage().statistics(shard, index.storageId()));
        }
        return Futures.all(parts)
                .thenAccept(shards ->
                        known(index.storageId()).estimate = IndexEstimate.of(shards, index.kind() != Index.Kind.LOCAL))
                .exceptionally(failure -> {
                    LOG.debug("No statistics for index {}", index.name(), failure);
                    return null;
                });
    }

    /** Null until the shards have first answered. */
    @Nullable
    IndexEstimate latest(int storageId) {
        Known known = known(storageId);
        long now = backend.scheduler().nowMicros();
        long due = known.dueMicros.get();
        if (now >= due && known.dueMicros.compareAndSet(due, now + MAX_AGE_MICROS)) {
            backend.scheduler().execute(() -> refreshInBackground(storageId));
        }
        return known.estimate;
    }

    /** How many rows a scan finds in the whole table, or NaN if there is no telling. */
    double estimate(@Nullable IndexScan scan) {
        if (scan instanceof IndexScan.Term term) {
            IndexEstimate index = latest(term.storageId());
            return index == null ? Double.NaN : index.rowsOf(term.term());
        }
        if (scan instanceof IndexScan.TermRange range) {
            return entries(range.storageId()) * RANGE_SHARE;
        }
        if (scan instanceof IndexScan.Key) {
            return 1;
        }
        if (scan instanceof IndexScan.Union any) {
            return any.parts().stream().mapToDouble(this::estimate).sum();
        }
        return scan instanceof IndexScan.Intersection all ? estimateIndependent(all) : Double.NaN;
    }

    private double estimateIndependent(IndexScan.Intersection all) {
        double[] tableRows = {1};
        all.forEachIndex(storageId -> tableRows[0] = Math.max(tableRows[0], entries(storageId)));
        double rows = tableRows[0];
        for (IndexScan part : all.parts()) {
            rows *= Math.min(1, estimate(part) / tableRows[0]);
        }
        return rows;
    }

    private double entries(int storageId) {
        IndexEstimate index = latest(storageId);
        return index == null ? Double.NaN : (double) index.entries();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It cannot fail, and nobody waits for it.
    private void refreshInBackground(int storageId) {
        Schema schema = backend.catalog().current();
        byStorageId.keySet().removeIf(id -> schema.findByStorageId(id) == null);
        Table table = schema.findByStorageId(storageId);
        Index index = table == null ? null : table.findIndexByStorageId(storageId);
        if (index != null) {
            refresh(index);
        }
    }

    private Known known(int storageId) {
        Known known = byStorageId.get(storageId);
        return known != null ? known : byStorageId.computeIfAbsent(storageId, id -> new Known());
    }
}
