package io.manto.cluster.remote;

import io.manto.cluster.remote.Failover.Patience;
import io.manto.cluster.transport.Empty;
import io.manto.cluster.transport.Endpoint;
import io.manto.cluster.transport.Method;
import io.manto.core.command.Bookmark;
import io.manto.core.command.Feed;
import io.manto.core.command.LogPosition;
import io.manto.core.command.Outcome;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.read.Freshness;
import io.manto.core.read.IndexStatistics;
import io.manto.core.read.ReadRequest;
import io.manto.core.read.ReadResult;
import io.manto.core.read.TermLookup;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.core.service.OutboxPage;
import io.manto.core.service.ShardSnapshot;
import io.manto.core.service.ShardStatus;
import io.manto.core.service.StorageService;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The cluster's storage nodes as one service. Replicas are deterministic, so any that has caught up may answer. */
public final class RemoteStorage implements StorageService {
    private final Directory directory;
    private final Scheduler scheduler;
    private final List<CapacityGate> gates;

    private record Replicas(Directory directory, int shard) implements Failover.Candidates {
        @Override
        public List<Endpoint> endpoints() {
            return directory.replicas(shard);
        }

        @Override
        public String describe() {
            return "replica of shard " + shard;
        }

        @Override
        public HedgeBudget hedges() {
            return directory.hedges();
        }
    }

    public RemoteStorage(Directory directory, int shards, Scheduler scheduler) {
        this.directory = directory;
        this.scheduler = scheduler;
        gates = IntStream.range(0, shards)
                .mapToObj(shard -> new CapacityGate(() -> askForRoom(shard), System::nanoTime))
                .toList();
    }

    @Override
    public CompletableFuture<ReadResult> read(int shard, ReadRequest request) {
        return call(StorageMethods.READ, shard, request, Patience.PROMPT);
    }

    @Override
    public CompletableFuture<List<byte[]>> lookUp(int shard, TermLookup lookup) {
        return call(StorageMethods.LOOK_UP, shard, lookup, Patience.PROMPT);
    }

    @Override
    public CompletableFuture<Outcome> outcome(int shard, LogPosition position) {
        return call(StorageMethods.OUTCOME, shard, position, Patience.PROMPT).exceptionally(failure -> {
            MantoException cause = MantoException.from(failure);
            throw cause.code() == ErrorCode.WRITE_TIMEOUT
                    ? cause
                    : ErrorCode.WRITE_TIMEOUT.exception(
                            "The write is in the log, but its outcome is unknown. %s", cause.getMessage());
        });
    }

    @Override
    public CompletableFuture<@Nullable Void> awaitCapacity(int shard) {
        return gates.get(shard).await();
    }

    @Override
    public CompletableFuture<Long> frontier(int shard, Feed feed, int storageId, int footprint, Freshness freshness) {
        return call(
                StorageMethods.FRONTIER,
                shard,
                new StorageMethods.Frontier(feed, storageId, footprint, freshness),
                Patience.PROMPT);
    }

    @Override
    public CompletableFuture<OutboxPage> outbox(int shard, Feed feed, long sequence, int maxBytes) {
        return call(
                StorageMethods.OUTBOX,
                shard,
                new StorageMethods.OutboxRead(feed, sequence, maxBytes),
                Patience.WAITING);
    }

    /** A loan that comes second is not renewed, and so runs out. */
    @Override
    public CompletableFuture<ShardSnapshot> snapshot(int shard, int storageId, Freshness freshness) {
        SnapshotMethods.Wanted wanted = new SnapshotMethods.Wanted(storageId, freshness);
        return onAnyReplica(
                        shard,
                        node -> node.call(SnapshotMethods.HOLD, shard, wanted).thenApply(loan -> Map.entry(node, loan)),
                        Patience.WAITING)
                .thenApply(lent -> RemoteSnapshot.keep(new Pinned(lent.getKey(), scheduler), lent.getValue()));
    }

    @Override
    public CompletableFuture<ShardStatus> status(int shard, Freshness freshness) {
        return call(StorageMethods.STATUS, shard, freshness, Patience.PROMPT);
    }

    @Override
    public CompletableFuture<List<Bookmark>> bookmarks(int shard, int sourceId, Freshness freshness) {
        return call(StorageMethods.BOOKMARKS, shard, new StorageMethods.Source(sourceId, freshness), Patience.PROMPT);
    }

    @Override
    public CompletableFuture<IndexStatistics> statistics(int shard, int storageId) {
        return call(StorageMethods.STATISTICS, shard, storageId, Patience.PROMPT);
    }

    private CompletableFuture<@Nullable Void> askForRoom(int shard) {
        return onAnyReplica(
                shard,
                node -> node.call(StorageMethods.CAPACITY, shard, Empty.REQUEST)
                        .thenCompose(refusal -> refusal.isPresent()
                                ? CompletableFuture.failedFuture(new Refusal(refusal.get()))
                                : Futures.done()),
                Patience.WAITING);
    }

    private <Q, A extends @Nullable Object> CompletableFuture<A> call(
            Method<Q, A> method, int shard, Q request, Patience patience) {
        return onAnyReplica(shard, node -> node.call(method, shard, request), patience);
    }

    private <A extends @Nullable Object> CompletableFuture<A> onAnyReplica(
            int shard, Function<Endpoint, CompletableFuture<A>> call, Patience patience) {
        Optional<String> stopped = directory.whyAllHaveStopped(shard);
        return stopped.isPresent()
                ? CompletableFuture.failedFuture(new Refusal(stopped.get()))
                : Failover.call(new Replicas(directory, shard), call, patience, scheduler);
    }
}
