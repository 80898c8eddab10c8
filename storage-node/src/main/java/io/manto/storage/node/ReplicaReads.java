package io.manto.storage.node;

import io.manto.core.command.Bookmark;
import io.manto.core.command.Feed;
import io.manto.core.command.Footprint;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.read.Freshness;
import io.manto.core.read.IndexScan;
import io.manto.core.read.IndexStatistics;
import io.manto.core.read.ReadRequest;
import io.manto.core.read.ReadResult;
import io.manto.core.read.TermLookup;
import io.manto.core.schema.Schema;
import io.manto.core.service.ShardStatus;
import io.manto.storage.layout.Section;
import io.manto.storage.read.Reads;
import io.manto.storage.shard.Bookmarks;
import io.manto.storage.shard.Holdings;
import io.manto.storage.store.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Serves the calls that must see a fresh shard, and whole indexes. */
final class ReplicaReads {
    private ReplicaReads() {}

    static CompletableFuture<ReadResult> read(Replica replica, ReadRequest request) {
        List<Integer> used = storageIds(request);
        return whenReady(replica, request.freshness(), schema -> Footprints.ofRead(schema, request), used, applied -> {
            try (Snapshot snapshot = applied.store().snapshot()) {
                // Asked after the snapshot was taken, so it knows of every index that the snapshot no longer keeps up.
                Holdings holdings = applied.shard().holdings();
                for (int i = 1; i < used.size(); i++) {
                    holdings.usable(used.get(i));
                }
                return Reads.read(snapshot, holdings.usable(request.storageId()), request);
            }
        });
    }

    static CompletableFuture<List<byte[]>> lookUp(Replica replica, TermLookup lookup) {
        ToIntFunction<Schema> footprint = schema -> Footprint.ofAll(lookup.storageId());
        return whenReady(replica, lookup.freshness(), footprint, List.of(lookup.storageId()), applied -> {
            try (Snapshot snapshot = applied.store().snapshot()) {
                return Reads.lookUp(snapshot, applied.shard().holdings().usableIndex(lookup.storageId()), lookup);
            }
        });
    }

    /** Estimates wait for nothing: they describe what there is. */
    static CompletableFuture<IndexStatistics> statistics(Replica replica, int storageId) {
        return whenReady(replica, new Freshness(0, true), List.of(), applied -> {
            try (Snapshot snapshot = applied.store().snapshot()) {
                return Reads.statistics(snapshot, applied.shard().holdings().usableIndex(storageId));
            }
        });
    }

    static CompletableFuture<Long> frontier(
            Replica replica, Feed feed, int storageId, int footprint, Freshness freshness) {
        if (feed == Feed.BATCHES) {
            return whenReady(
                    replica,
                    freshness,
                    List.of(),
                    applied -> applied.shard().outbox(feed).end());
        }
        ToIntFunction<Schema> ofBase = schema -> Footprints.ofBaseTable(schema, storageId);
        return whenReady(replica, freshness, ofBase, List.of(storageId), applied -> {
            applied.holdings().usable(storageId);
            return applied.shard().outbox(feed).frontier(storageId, footprint);
        });
    }

    static CompletableFuture<List<Bookmark>> bookmarks(Replica replica, int sourceId, Freshness freshness) {
        return whenReady(replica, freshness, List.of(), applied -> {
            try (Snapshot snapshot = applied.store().snapshot()) {
                return Bookmarks.in(snapshot, sourceId);
            }
        });
    }

    static CompletableFuture<ShardStatus> status(Replica replica, Freshness freshness) {
        return whenReady(replica, freshness, List.of(), applied -> {
            Holdings holdings = applied.holdings();
            Map<Integer, ShardStatus.Storage> storage = new HashMap<>();
            try (Snapshot snapshot = applied.store().snapshot()) {
                for (int id : holdings.schema().storageIds()) {
                    long bytes = snapshot.estimate(Section.firstKey(id), Section.firstKey(id + 1))
                            .bytes();
                    double built = holdings.building().getOrDefault(id, 1.0);
                    storage.put(
                            id,
                            new ShardStatus.Storage(built, holdings.failures().get(id), bytes));
                }
            }
            return new ShardStatus(applied.end(), applied.schemaVersion(), storage);
        });
    }

    /** Runs the action once the shard is fresh and has built all of {@code storageIds}: if it is, on this thread. */
    static <T> CompletableFuture<T> whenReady(
            Replica replica, Freshness freshness, List<Integer> storageIds, Function<Applied, T> action) {
        return whenReady(replica, freshness, schema -> Footprint.EVERYTHING, storageIds, action);
    }

    private static <T> CompletableFuture<T> whenReady(
            Replica replica,
            Freshness freshness,
            ToIntFunction<Schema> footprint,
            List<Integer> storageIds,
            Function<Applied, T> action) {
        Applied fresh = replica.ifFresh(freshness, footprint);
        if (fresh != null && unbuilt(fresh, freshness, storageIds) == null) {
            return CompletableFuture.completedFuture(action.apply(fresh));
        }
        long deadline = replica.deadlineIn(Limits.REQUEST_TIMEOUT_MILLIS);
        return replica.awaitFresh(freshness, footprint, deadline)
                .thenCompose(unused -> replica.await(
                        applied -> unbuilt(applied, freshness, storageIds) == null,
                        deadline,
                        applied -> refuseIfUnbuilt(replica, applied, freshness, storageIds)))
                .thenApply(action);
    }

    private static void refuseIfUnbuilt(
            Replica replica, Applied applied, Freshness freshness, List<Integer> storageIds) {
        Integer storageId = unbuilt(applied, freshness, storageIds);
        if (storageId != null) {
            Holdings holdings = applied.holdings();
            throw ErrorCode.READ_TIMEOUT.exception(
                    "The %s is still being built: %d%% of shard %d is done",
                    holdings.describe(storageId),
                    (int) (100 * holdings.building().getOrDefault(storageId, 1.0)),
                    replica.number());
        }
    }

    /** A fresh read has waited for delivery. A stale one may miss the latest writes, but not part of a build. */
    private static @Nullable Integer unbuilt(Applied applied, Freshness freshness, List<Integer> storageIds) {
        Holdings holdings = applied.holdings();
        for (int i = 0; i < storageIds.size(); i++) {
            if (holdings.isBuilding(storageIds.get(i))
                    || (freshness.allowStale() && holdings.filling().contains(storageIds.get(i)))) {
                return storageIds.get(i);
            }
        }
        return null;
    }

    /** The table's first, then those of the indexes. */
    private static List<Integer> storageIds(ReadRequest request) {
        List<Integer> ids = new ArrayList<>(2);
        ids.add(request.storageId());
        if (request.shape().orderIndex() != ReadRequest.Shape.KEY_ORDER) {
            ids.add(request.shape().orderIndex());
        }
        IndexScan scan = request.scan();
        if (scan != null) {
            scan.forEachIndex(ids::add);
        }
        return ids;
    }
}
