package io.manto.storage.node;

import static com.google.common.base.Preconditions.checkState;

import io.manto.core.command.Bookmark;
import io.manto.core.command.Feed;
import io.manto.core.command.LogPosition;
import io.manto.core.command.Outcome;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.key.ShardMap;
import io.manto.core.read.Freshness;
import io.manto.core.read.IndexStatistics;
import io.manto.core.read.ReadRequest;
import io.manto.core.read.ReadResult;
import io.manto.core.read.TermLookup;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Schedulers;
import io.manto.core.service.OutboxPage;
import io.manto.core.service.Peers;
import io.manto.core.service.ReplicaState;
import io.manto.core.service.ShardHost;
import io.manto.core.service.ShardSnapshot;
import io.manto.core.service.ShardStatus;
import io.manto.core.service.SnapshotSource;
import io.manto.core.service.StorageService;
import io.manto.log.Catalog;
import io.manto.log.CommandLog;
import io.manto.log.Logs;
import io.manto.storage.shard.ShardOptions;
import io.manto.storage.store.Store;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The shards that this process holds. Any thread may call it, and no call blocks. */
public final class StorageNode implements StorageService, SnapshotSource, ShardHost, MeterBinder {
    private final StorageSettings settings;
    private final Logs logs;
    private final CommandLog commands;
    private final Catalog catalog;
    private final Schedulers schedulers;
    private final Map<Integer, ShardContext> contexts = new ConcurrentHashMap<>();
    private final Peers peers;
    private final AtomicReferenceArray<@Nullable HostedShard> hosted;

    /** A node that is the only one. */
    public StorageNode(
            StorageSettings settings, Logs logs, CommandLog commands, Catalog catalog, Schedulers schedulers) {
        this(settings, logs, commands, catalog, schedulers, Peers.NONE);
    }

    public StorageNode(
            StorageSettings settings,
            Logs logs,
            CommandLog commands,
            Catalog catalog,
            Schedulers schedulers,
            Peers peers) {
        this.settings = settings;
        this.logs = logs;
        this.commands = commands;
        this.catalog = catalog;
        this.schedulers = schedulers;
        this.peers = peers;
        this.hosted = new AtomicReferenceArray<>(logs.shardMap().count());
    }

    /** Opens every shard. */
    public CompletableFuture<@Nullable Void> start() {
        return forEveryShard(this::open);
    }

    /** Closes every shard. */
    public CompletableFuture<@Nullable Void> stop() {
        return forEveryShard(this::close);
    }

    /** Stops every shard as a crash would: it lets go of the files, and writes nothing more to them. */
    public CompletableFuture<@Nullable Void> halt() {
        return forEveryShard(shard -> close(shard, false));
    }

    /**
     * Hosts the shard, and is done once it has caught up with its log, from a peer's snapshot if need be. It fails if the
     * replica stops first, as when the log is not the one that it knew; the shard is hosted all the same.
     */
    @Override
    public CompletableFuture<@Nullable Void> open(int shard) {
        HostedShard host = new HostedShard(context(shard));
        checkState(hosted.compareAndSet(shard, null, host), "Shard %s is open already", shard);
        return host.start();
    }

    /** Done once all that the shard has applied is in its directory. It may be opened again after that. */
    public CompletableFuture<@Nullable Void> close(int shard) {
        return close(shard, true);
    }

    private CompletableFuture<@Nullable Void> close(int shard, boolean flush) {
        HostedShard host = hosted.getAndSet(shard, null);
        return host == null ? Futures.done() : host.close(flush);
    }

    /** Gives the shard up for good, open or not: its pin on the log goes, and so do its files. */
    @Override
    public CompletableFuture<@Nullable Void> release(int shard) {
        ShardContext context = context(shard);
        return close(shard, false)
                .thenRunAsync(() -> new Pin(context).drop(), context.server())
                .thenRunAsync(() -> Store.erase(context.directory()), context.merger());
    }

    @Override
    public List<Integer> shardsOnDisk() {
        return IntStream.range(0, hosted.length())
                .filter(shard -> Files.isDirectory(settings.shardDirectory(shard)))
                .boxed()
                .toList();
    }

    @Override
    public ReplicaState state(int shard) {
        HostedShard host = hosted.get(shard);
        return host == null ? ReplicaState.ABSENT : host.state();
    }

    @Override
    public Progress progress(int shard) {
        HostedShard host = hosted.get(shard);
        Replica replica = host == null ? null : host.current();
        Applied applied = replica == null ? null : replica.current();
        return replica == null || applied == null
                ? Progress.NONE
                : new Progress(applied.end(), replica.reportedLagMicros(applied) / 1000);
    }

    @Override
    public CompletableFuture<Offer> offer(int shard, long offset) {
        return call(shard, replica -> replica.offer(offset));
    }

    @Override
    public CompletableFuture<byte[]> chunk(int shard, long offerId, long run, long position) {
        return call(shard, replica -> replica.chunk(offerId, run, position));
    }

    @Override
    public CompletableFuture<@Nullable Void> withdraw(int shard, long offerId) {
        return call(shard, replica -> replica.withdraw(offerId));
    }

    @Override
    public CompletableFuture<ReadResult> read(int shard, ReadRequest request) {
        return call(shard, replica -> ReplicaReads.read(replica, request));
    }

    @Override
    public CompletableFuture<List<byte[]>> lookUp(int shard, TermLookup lookup) {
        return call(shard, replica -> ReplicaReads.lookUp(replica, lookup));
    }

    @Override
    public CompletableFuture<Outcome> outcome(int shard, LogPosition position) {
        return call(
                        shard,
                        replica -> replica.await(
                                        applied -> applied.end() > position.offset(),
                                        replica.deadlineIn(Limits.REQUEST_TIMEOUT_MILLIS),
                                        applied -> {})
                                .thenApply(applied -> applied.end() > position.offset()
                                        ? applied.shard().outcome(position)
                                        : null))
                .handle((outcome, failure) -> {
                    if (outcome == null) {
                        throw ErrorCode.WRITE_TIMEOUT.exception(
                                "The write is in the log, but shard %d cannot tell what came of it", shard);
                    }
                    return outcome;
                });
    }

    @Override
    public CompletableFuture<@Nullable Void> awaitCapacity(int shard) {
        return call(shard, Replica::awaitCapacity);
    }

    @Override
    public CompletableFuture<Long> frontier(int shard, Feed feed, int storageId, int footprint, Freshness freshness) {
        return call(shard, replica -> ReplicaReads.frontier(replica, feed, storageId, footprint, freshness));
    }

    @Override
    public CompletableFuture<OutboxPage> outbox(int shard, Feed feed, long sequence, int maxBytes) {
        return call(shard, replica -> replica.outbox(feed, sequence, maxBytes));
    }

    @Override
    public CompletableFuture<ShardSnapshot> snapshot(int shard, int storageId, Freshness freshness) {
        return call(
                shard,
                replica -> ReplicaReads.whenReady(replica, freshness, List.of(storageId), applied -> replica)
                        .thenCompose(ready -> ready.hold(storageId)));
    }

    @Override
    public CompletableFuture<ShardStatus> status(int shard, Freshness freshness) {
        return call(shard, replica -> ReplicaReads.status(replica, freshness));
    }

    @Override
    public CompletableFuture<List<Bookmark>> bookmarks(int shard, int sourceId, Freshness freshness) {
        return call(shard, replica -> ReplicaReads.bookmarks(replica, sourceId, freshness));
    }

    @Override
    public CompletableFuture<IndexStatistics> statistics(int shard, int storageId) {
        return call(shard, replica -> ReplicaReads.statistics(replica, storageId));
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        IntStream.range(0, hosted.length())
                .forEach(shard -> new ShardGauges(shard, () -> running(shard)).bindTo(registry));
    }

    private @Nullable Replica running(int shard) {
        HostedShard host = hosted.get(shard);
        return host == null ? null : host.current();
    }

    private <T> CompletableFuture<T> call(int shard, Function<Replica, CompletableFuture<T>> action) {
        return Futures.attempt(() -> {
            HostedShard host = hosted.get(shard);
            if (host == null) {
                throw ErrorCode.UNAVAILABLE.exception("Shard %d is not open on this node", shard);
            }
            Replica replica = host.replica();
            return replica.stopIfDamaged(Futures.attempt(() -> action.apply(replica)));
        });
    }

    private CompletableFuture<@Nullable Void> forEveryShard(IntFunction<CompletableFuture<@Nullable Void>> action) {
        return Futures.allDone(
                IntStream.range(0, hosted.length()).mapToObj(action).toList());
    }

    private ShardContext context(int shard) {
        return contexts.computeIfAbsent(shard, this::newContext);
    }

    private ShardContext newContext(int shard) {
        ShardMap shardMap = logs.shardMap();
        return new ShardContext(
                shard,
                settings,
                logs.shard(shard),
                new ShardOptions(shardMap.firstToken(shard), shardMap.lastToken(shard), settings.buildStepRows()),
                commands,
                catalog,
                peers,
                schedulers.create("shard-" + shard + "-apply"),
                schedulers.create("shard-" + shard + "-serve"),
                schedulers.create("shard-" + shard + "-merge"));
    }
}
