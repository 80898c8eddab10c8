package io.manto.delivery.feed;

import io.manto.core.command.Feed;
import io.manto.core.command.Footprint;
import io.manto.core.command.OutboxEntry;
import io.manto.core.error.ErrorCode;
import io.manto.core.read.Freshness;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.core.service.DeliveryService;
import io.manto.core.service.ShardStatus;
import io.manto.delivery.Courier;
import io.manto.delivery.DeliveryContext;
import io.manto.delivery.Mapper;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries one feed of the shards that it is told to serve. */
public class FeedService implements DeliveryService, AutoCloseable {
    private final DeliveryContext context;
    private final Feed feed;
    private final Supplier<Mapper<OutboxEntry>> mappers;
    private final Scheduler scheduler;
    private final AtomicReferenceArray<@Nullable Courier<OutboxEntry>> couriers;

    protected FeedService(DeliveryContext context, Feed feed, Supplier<Mapper<OutboxEntry>> mappers) {
        this.context = context;
        this.feed = feed;
        this.mappers = mappers;
        scheduler = context.schedulers().create(feed.name().toLowerCase(Locale.ROOT));
        couriers = new AtomicReferenceArray<>(context.shards().count());
    }

    /** Serves these shards from now on, and no others. It does no harm if another instance serves some of them too. */
    public synchronized void serve(Set<Integer> shards) {
        for (int shard = 0; shard < couriers.length(); shard++) {
            Courier<OutboxEntry> courier = couriers.get(shard);
            if (courier == null && shards.contains(shard)) {
                Outbox outbox = new Outbox(context, shard, feed);
                couriers.set(shard, Courier.start(outbox.stream(), outbox, mappers.get(), context, scheduler));
            } else if (courier != null && !shards.contains(shard)) {
                couriers.set(shard, null);
                courier.close();
            }
        }
    }

    @Override
    public CompletableFuture<@Nullable Void> awaitDelivered(
            int shard, int storageId, int footprint, long schemaVersion) {
        Courier<OutboxEntry> courier = couriers.get(shard);
        if (courier == null) {
            return notServed(shard);
        }
        CompletableFuture<Long> frontier =
                context.storage().frontier(shard, feed, storageId, footprint, new Freshness(schemaVersion, false));
        return Futures.succeeded(frontier)
                ? courier.awaitDelivered(frontier.join())
                : frontier.thenCompose(courier::awaitDelivered);
    }

    @Override
    public CompletableFuture<Long> lag(int shard, int storageId) {
        Courier<OutboxEntry> courier = couriers.get(shard);
        if (courier == null) {
            return notServed(shard);
        }
        Freshness freshness = new Freshness(context.catalog().current().version(), true);
        return context.storage().status(shard, freshness).thenCompose(status -> {
            ShardStatus.Storage storage = status.storage().get(storageId);
            if (storage == null || storage.built() < 1 || storage.failure() != null) {
                // It has no frontier to be measured against.
                return CompletableFuture.completedFuture(courier.lag());
            }
            return context.storage()
                    .frontier(
                            shard,
                            feed,
                            storageId,
                            Footprint.ofAll(storageId),
                            new Freshness(freshness.schemaVersion(), false))
                    .thenApply(frontier -> Math.max(0, frontier - courier.delivered()));
        });
    }

    @Override
    public void close() {
        serve(Set.of());
    }

    private <T extends @Nullable Object> CompletableFuture<T> notServed(int shard) {
        return CompletableFuture.failedFuture(ErrorCode.UNAVAILABLE.exception(
                "This instance does not deliver %s", new Outbox(context, shard, feed).stream()));
    }
}
