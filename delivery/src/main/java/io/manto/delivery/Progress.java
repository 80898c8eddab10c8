package io.manto.delivery;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** How far a stream is delivered, and those who wait for more. Any thread may ask; only its scheduler advances it. */
final class Progress {
    private final String stream;
    private final Scheduler scheduler;

    /** All who wait for one sequence share one future and one timer. */
    private final NavigableMap<Long, Wait> waits = new TreeMap<>();

    private volatile long delivered;

    private record Wait(CompletableFuture<@Nullable Void> future, Scheduler.Timer timeout) {}

    Progress(String stream, Scheduler scheduler) {
        this.stream = stream;
        this.scheduler = scheduler;
    }

    long delivered() {
        return delivered;
    }

    CompletableFuture<@Nullable Void> await(long sequence) {
        if (sequence <= delivered) {
            return Futures.done();
        }
        return Futures.done().thenComposeAsync(unused -> join(sequence), scheduler);
    }

    void advance(long sequence) {
        delivered = Math.max(delivered, sequence);
        while (!waits.isEmpty() && waits.firstKey() <= delivered) {
            Wait wait = waits.pollFirstEntry().getValue();
            wait.timeout().cancel();
            wait.future().complete(null);
        }
    }

    /** Sends those who wait to whoever serves the stream next. */
    void abandon() {
        for (long sequence : List.copyOf(waits.keySet())) {
            fail(sequence, ErrorCode.UNAVAILABLE.exception("The delivery of %s has stopped here", stream));
        }
    }

    private CompletableFuture<@Nullable Void> join(long sequence) {
        if (sequence <= delivered) {
            return Futures.done();
        }
        return waits.computeIfAbsent(sequence, this::newWait).future();
    }

    private Wait newWait(long sequence) {
        Runnable timeOut = () -> fail(
                sequence,
                ErrorCode.READ_TIMEOUT.exception(
                        "The delivery of %s is still %d changes behind", stream, sequence - delivered));
        return new Wait(new CompletableFuture<>(), scheduler.schedule(Limits.REQUEST_TIMEOUT_MILLIS, timeOut));
    }

    private void fail(long sequence, MantoException failure) {
        Wait wait = waits.remove(sequence);
        if (wait != null) {
            wait.timeout().cancel();
            wait.future().completeExceptionally(failure);
        }
    }
}
