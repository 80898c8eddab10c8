package io.manto.delivery;

import io.manto.core.runtime.Scheduler;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Carries one stream into the shards, exactly once. It reads a page, maps its items to marked parcels and hands those to
 * a {@link Lane} for each shard, and it reads on while they are sent.
 *
 * <p>It keeps nothing that matters. A shard drops every parcel at or below the highest mark that it has seen, so a courier
 * may start again from what its origin has settled, and two may carry one stream at once.
 */
public final class Courier<T> implements AutoCloseable {
    private static final int PAGE_BYTES = 256 << 10;

    /** No page is read while more than this is waiting to be acknowledged. */
    private static final int WAITING_BYTES = 2 << 20;

    /** Progress is settled this long after it is made, so a busy stream spends ten appends a second on it. */
    private static final long SETTLE_MILLIS = 100;

    private final Origin<T> origin;
    private final Mapper<T> mapper;
    private final Scheduler scheduler;
    private final Retrier retrier;
    private final Progress progress;
    private final List<Lane> lanes = new ArrayList<>();
    private final MeterRegistry meters;
    private final Gauge lag;
    private final Counter parcels;

    private long read;
    private long settled;
    private boolean reading;
    private boolean settling;
    private volatile long newest;

    private record Mapped<T>(Origin.Page<T> page, List<Shipment> shipments) {}

    private Courier(String stream, Origin<T> origin, Mapper<T> mapper, DeliveryContext context, Scheduler scheduler) {
        this.origin = origin;
        this.mapper = mapper;
        this.scheduler = scheduler;
        retrier = new Retrier("The delivery of " + stream, scheduler);
        progress = new Progress(stream, scheduler);
        for (int shard = 0; shard < context.shards().count(); shard++) {
            lanes.add(new Lane(stream, shard, context.log(), retrier, this::carryOn));
        }
        meters = context.meters();
        lag = Gauge.builder("manto.delivery.lag", this, Courier::lag)
                .description("Items that the stream had at its last read, and that are not yet delivered")
                .tag("stream", stream)
                .register(meters);
        parcels = Counter.builder("manto.delivery.parcels")
                .description("Writes that the stream's items were mapped to")
                .tag("stream", stream)
                .register(meters);
    }

    /** The shards keep their marks under the name {@code stream}, so it must never be used for other items. */
    public static <T> Courier<T> start(
            String stream, Origin<T> origin, Mapper<T> mapper, DeliveryContext context, Scheduler scheduler) {
        Courier<T> courier = new Courier<>(stream, origin, mapper, context, scheduler);
        scheduler.execute(courier::readPage);
        return courier;
    }

    /** The writes of all items up to and with this sequence are in the shards' logs. */
    public long delivered() {
        return progress.delivered();
    }

    /** Done once {@link #delivered} has reached {@code sequence}. It fails with READ_TIMEOUT if that takes too long. */
    public CompletableFuture<@Nullable Void> awaitDelivered(long sequence) {
        return progress.await(sequence);
    }

    public long lag() {
        return Math.max(0, newest - delivered());
    }

    @Override
    public void close() {
        retrier.stop();
        meters.remove(lag);
        scheduler.execute(progress::abandon);
    }

    private void readPage() {
        reading = true;
        retrier.persist(() -> origin.read(read, PAGE_BYTES).thenApplyAsync(this::map, scheduler), this::dispatch);
    }

    private Mapped<T> map(Origin.Page<T> page) {
        return new Mapped<>(page, Packer.pack(page.items(), mapper));
    }

    private void dispatch(Mapped<T> mapped) {
        for (Shipment shipment : mapped.shipments()) {
            lanes.get(shipment.shard()).add(shipment);
        }
        lanes.forEach(Lane::send);
        parcels.increment(mapped.shipments().size());
        read = Math.max(read, mapped.page().end());
        settled = Math.max(settled, mapped.page().settled());
        newest = mapped.page().newest();
        reading = false;
        carryOn();
    }

    private void carryOn() {
        long delivered = read;
        long waitingBytes = 0;
        for (Lane lane : lanes) {
            delivered = Math.min(delivered, lane.delivered());
            waitingBytes += lane.bytes();
        }
        if (!reading && waitingBytes <= WAITING_BYTES) {
            readPage();
        }
        progress.advance(Math.max(delivered, settled));
        settleSoon();
    }

    private void settleSoon() {
        long sequence = delivered();
        if (settling || sequence <= settled) {
            return;
        }
        settling = true;
        retrier.after(
                SETTLE_MILLIS,
                () -> retrier.persist(() -> origin.settle(sequence).thenApply(unused -> sequence), done -> {
                    settled = Math.max(settled, done);
                    settling = false;
                    settleSoon();
                }));
    }
}
