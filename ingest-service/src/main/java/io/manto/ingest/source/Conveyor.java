package io.manto.ingest.source;

import io.manto.core.runtime.Futures;
import io.manto.delivery.Courier;
import io.manto.delivery.Mapper;
import io.manto.delivery.Origin;
import io.manto.ingest.source.Brokers.Topic;
import io.manto.ingest.source.Load.Part;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Hands one partition's loads to a courier. A load is sent only once the one before it is delivered. */
final class Conveyor implements AutoCloseable {
    private final Tray tray;
    private final Courier<List<Part>> courier;

    private Conveyor(Tray tray, Courier<List<Part>> courier) {
        this.tray = tray;
        this.courier = courier;
    }

    static Conveyor start(Assignment assignment, Topic topic, int partition) {
        Tray tray = new Tray();
        Mapper<List<Part>> mapper =
                (schema, parts, writes) -> parts.forEach(part -> writes.send(part.shard(), part.write()));
        String stream = assignment.stream(topic, partition);
        return new Conveyor(tray, Courier.start(stream, tray, mapper, assignment.context(), assignment.couriers()));
    }

    void send(Load load, long lag) {
        tray.put(new Origin.Page<>(0, load.items(), load.end(), load.end() + lag));
    }

    CompletableFuture<?> delivered(Load load) {
        return courier.awaitDelivered(load.end());
    }

    @Override
    public void close() {
        courier.close();
    }

    /** Holds one page until the courier asks for what follows it. */
    private static final class Tray implements Origin<List<Part>> {
        private CompletableFuture<Page<List<Part>>> page = new CompletableFuture<>();

        synchronized void put(Page<List<Part>> next) {
            if (!page.complete(next)) {
                page = CompletableFuture.completedFuture(next);
            }
        }

        @Override
        public synchronized CompletableFuture<Page<List<Part>>> read(long sequence, int maxBytes) {
            if (page.isDone() && page.join().end() <= sequence) {
                page = new CompletableFuture<>();
            }
            return page;
        }

        /** The session settles, since it must wait for the rejects too. */
        @Override
        public CompletableFuture<?> settle(long sequence) {
            return Futures.done();
        }
    }
}
