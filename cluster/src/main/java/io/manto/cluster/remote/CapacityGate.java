package io.manto.cluster.remote;

import io.manto.core.runtime.Futures;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers for a moment that a shard had room, so that a write costs no call to a storage node. Under steady writes it
 * asks again before the answer runs out, and all who must wait share one call.
 */
final class CapacityGate {
    private static final long ASK_AFTER_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long VALID_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Supplier<CompletableFuture<@Nullable Void>> ask;
    private final LongSupplier nanoTime;
    private final AtomicReference<CompletableFuture<@Nullable Void>> latest = new AtomicReference<>(Futures.done());
    private volatile long answeredNanos;

    CapacityGate(Supplier<CompletableFuture<@Nullable Void>> ask, LongSupplier nanoTime) {
        this.ask = ask;
        this.nanoTime = nanoTime;
        answeredNanos = nanoTime.getAsLong() - VALID_NANOS;
    }

    CompletableFuture<@Nullable Void> await() {
        long age = nanoTime.getAsLong() - answeredNanos;
        if (age < ASK_AFTER_NANOS) {
            return Futures.done();
        }
        CompletableFuture<@Nullable Void> asked = askOnce();
        return age < VALID_NANOS ? Futures.done() : asked.copy();
    }

    private CompletableFuture<@Nullable Void> askOnce() {
        CompletableFuture<@Nullable Void> before = Objects.requireNonNull(latest.get());
        CompletableFuture<@Nullable Void> next = new CompletableFuture<>();
        if (!before.isDone() || !latest.compareAndSet(before, next)) {
            return Objects.requireNonNull(latest.get());
        }
        Futures.whenDone(
                Futures.attempt(ask),
                room -> {
                    answeredNanos = nanoTime.getAsLong();
                    next.complete(null);
                },
                next::completeExceptionally);
        return next;
    }
}
