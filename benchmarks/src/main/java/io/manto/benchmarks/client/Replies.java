package io.manto.benchmarks.client;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Carries replies from a library's threads to the connection's. */
final class Replies {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final BlockingQueue<Object> arrived = new LinkedBlockingQueue<>();

    void add(Connection.Reply reply) {
        arrived.add(reply);
    }

    void fail(Throwable failure) {
        arrived.add(failure);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The queue gets the failure too.
    void expect(int slot, CompletionStage<long[]> firstColumn) {
        firstColumn.whenComplete(
                (values, failure) -> arrived.add(failure != null ? failure : new Connection.Reply(slot, values)));
    }

    boolean isEmpty() {
        return arrived.isEmpty();
    }

    Connection.Reply take() throws IOException {
        try {
            Object next = arrived.poll(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
            if (next instanceof Connection.Reply reply) {
                return reply;
            }
            throw next == null ? new IOException("No reply in " + PATIENCE) : new IOException((Throwable) next);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(e);
        }
    }
}
