package io.manto.benchmarks.client;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Carries replies from a library's threads to the connection's. */
final class Replies {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final BlockingQueue<Arrival> arrived = new LinkedBlockingQueue<>();
    private Iterator<Connection.Reply> inHand = Collections.emptyIterator();

    private record Arrival(
            List<Connection.Reply> replies, @Nullable Throwable failure) {}

    void add(List<Connection.Reply> replies) {
        arrived.add(new Arrival(replies, null));
    }

    void fail(Throwable failure) {
        arrived.add(new Arrival(List.of(), failure));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The queue gets the failure too.
    void expect(int slot, CompletionStage<long[]> firstColumn) {
        firstColumn.whenComplete((values, failure) -> {
            if (failure == null) {
                add(List.of(new Connection.Reply(slot, values)));
            } else {
                fail(failure);
            }
        });
    }

    boolean isEmpty() {
        return !inHand.hasNext() && arrived.isEmpty();
    }

    Connection.Reply take() throws IOException {
        while (!inHand.hasNext()) {
            inHand = awaitArrival().iterator();
        }
        return inHand.next();
    }

    private List<Connection.Reply> awaitArrival() throws IOException {
        try {
            Arrival next = arrived.poll(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
            if (next == null || next.failure() != null) {
                throw next == null ? new IOException("No reply in " + PATIENCE) : new IOException(next.failure());
            }
            return next.replies();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(e);
        }
    }
}
