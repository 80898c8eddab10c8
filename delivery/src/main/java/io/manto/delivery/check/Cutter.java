package io.manto.delivery.check;

import io.manto.core.command.Feed;
import io.manto.core.command.OutboxEntry;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.read.Freshness;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.core.service.ShardSnapshot;
import io.manto.delivery.DeliveryContext;
import io.manto.delivery.Mapper;
import io.manto.delivery.Origin;
import io.manto.delivery.Packer;
import io.manto.delivery.Shipment;
import io.manto.delivery.feed.Outbox;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One attempt to take a {@link Cut}. It holds the snapshots, until it is closed. */
final class Cutter implements AutoCloseable {
    private final DeliveryContext context;
    private final Scheduler scheduler;
    private final int storageId;
    private final Freshness freshness;
    private final List<CompletableFuture<ShardSnapshot>> opened = new ArrayList<>();
    private final List<CompletableFuture<Followed>> followed = new ArrayList<>();

    private record Followed(Outbox outbox, ShardSnapshot snapshot, Tail tail) {}

    Cutter(DeliveryContext context, Scheduler scheduler, int storageId, long schemaVersion) {
        this.context = context;
        this.scheduler = scheduler;
        this.storageId = storageId;
        freshness = new Freshness(schemaVersion, false);
    }

    /** For an index that is written with its rows, and so is in step with them in any snapshot. */
    CompletableFuture<Cut> inPlace() {
        return Futures.all(openAll())
                .thenApplyAsync(
                        snapshots -> new Cut(
                                snapshots.stream()
                                        .map(snapshot -> new Cut.Source(snapshot, List.of(), List.of()))
                                        .toList(),
                                snapshots,
                                scheduler),
                        scheduler);
    }

    /** For what {@code mapper} derives from a feed. */
    CompletableFuture<Cut> acrossDelivery(Feed feed, Mapper<OutboxEntry> mapper) {
        List<CompletableFuture<ShardSnapshot>> tables = openAll();
        for (int shard = 0; shard < tables.size(); shard++) {
            Outbox outbox = new Outbox(context, shard, feed);
            followed.add(tables.get(shard)
                    .thenApplyAsync(
                            snapshot -> new Followed(
                                    outbox, snapshot, Tail.follow(outbox, storageId, snapshot.newest(feed), scheduler)),
                            scheduler));
        }
        return Futures.all(followed)
                .thenCompose(sources -> awaitDelivered(sources)
                        .thenCompose(unused -> Futures.all(openAll()))
                        .thenComposeAsync(targets -> align(sources, targets, mapper), scheduler));
    }

    @Override
    public void close() {
        followed.forEach(
                source -> Futures.whenDone(source, started -> started.tail().stop(), failure -> {}));
        opened.forEach(snapshot -> Futures.whenDone(snapshot, ShardSnapshot::close, failure -> {}));
    }

    private List<CompletableFuture<ShardSnapshot>> openAll() {
        List<CompletableFuture<ShardSnapshot>> snapshots = IntStream.range(
                        0, context.shards().count())
                .mapToObj(shard -> context.storage().snapshot(shard, storageId, freshness))
                .toList();
        opened.addAll(snapshots);
        return snapshots;
    }

    private CompletableFuture<@Nullable Void> awaitDelivered(List<Followed> sources) {
        return Futures.within(
                Futures.allDone(sources.stream()
                        .map(source -> source.tail().delivered())
                        .toList()),
                Limits.REQUEST_TIMEOUT_MILLIS,
                scheduler,
                () -> ErrorCode.READ_TIMEOUT.exception("The check cannot start while delivery is so far behind"));
    }

    private CompletableFuture<Cut> align(
            List<Followed> sources, List<ShardSnapshot> targets, Mapper<OutboxEntry> mapper) {
        CompletableFuture<List<Cut.Source>> aligned = Futures.all(
                sources.stream().map(source -> align(source, targets, mapper)).toList());
        return Futures.within(aligned, Limits.REQUEST_TIMEOUT_MILLIS, scheduler, Disturbed::new)
                .thenApply(parts -> new Cut(parts, targets, scheduler));
    }

    private static CompletableFuture<Cut.Source> align(
            Followed source, List<ShardSnapshot> targets, Mapper<OutboxEntry> mapper) {
        List<ShardSnapshot.Mark> marks = targets.stream()
                .map(target -> target.marks().getOrDefault(source.outbox().stream(), new ShardSnapshot.Mark(0, 0)))
                .toList();
        List<Long> heard = marks.stream().map(ShardSnapshot.Mark::sequence).toList();
        return source.tail().upTo(Collections.max(heard)).thenApply(items -> {
            requireWholeChanges(
                    items.stream()
                            .filter(item -> heard.contains(item.sequence()))
                            .toList(),
                    marks,
                    mapper);
            return new Cut.Source(
                    source.snapshot(),
                    items.stream()
                            .map(item -> (OutboxEntry.Change) item.value())
                            .toList(),
                    heard);
        });
    }

    /** A very large change takes several commands, and a target that is between them shows no version of the row. */
    private static void requireWholeChanges(
            List<Origin.Item<OutboxEntry>> items, List<ShardSnapshot.Mark> marks, Mapper<OutboxEntry> mapper) {
        for (Shipment shipment : Packer.pack(items, mapper)) {
            ShardSnapshot.Mark mark = marks.get(shipment.shard());
            if (shipment.parcel().sequence() == mark.sequence()
                    && shipment.parcel().ordinal() > mark.ordinal()) {
                throw new Disturbed();
            }
        }
    }
}
