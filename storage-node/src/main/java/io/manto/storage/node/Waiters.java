package io.manto.storage.node;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The calls that wait for a replica to move on. Whoever moves it tests their conditions, which must be quick, and those
 * that are over continue on a scheduler of their own: never on the applier's. Any thread may call.
 */
final class Waiters {
    /** How often deadlines are checked, and with them the conditions that nobody announces. */
    private static final long SWEEP_MILLIS = 50;

    private static final int MAX_WAITING = 65_536;

    private final Scheduler scheduler;

    // Guarded by this.
    private List<Waiter> waiting = new ArrayList<>();
    private boolean sweepScheduled;
    private @Nullable MantoException failure;

    private record Waiter(BooleanSupplier condition, long deadlineMicros, CompletableFuture<Boolean> over) {}

    Waiters(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    long deadlineIn(long millis) {
        return scheduler.nowMicros() + MILLISECONDS.toMicros(millis);
    }

    /** True once the condition has held, and false if the deadline passes first. */
    synchronized CompletableFuture<Boolean> await(BooleanSupplier condition, long deadlineMicros) {
        if (failure != null) {
            return CompletableFuture.failedFuture(failure);
        }
        if (condition.getAsBoolean()) {
            return CompletableFuture.completedFuture(true);
        }
        if (waiting.size() >= MAX_WAITING) {
            return CompletableFuture.failedFuture(
                    ErrorCode.OVERLOADED.exception("Too many requests wait for one shard"));
        }
        Waiter waiter = new Waiter(condition, deadlineMicros, new CompletableFuture<>());
        waiting.add(waiter);
        scheduleSweep();
        return waiter.over();
    }

    void wake() {
        release(waiter -> waiter.condition().getAsBoolean(), over -> over.complete(true));
    }

    /** Fails all that wait, now or later. */
    synchronized void fail(MantoException cause) {
        failure = cause;
        release(waiter -> true, over -> over.completeExceptionally(cause));
    }

    private synchronized void sweep() {
        long now = scheduler.nowMicros();
        wake();
        release(waiter -> waiter.deadlineMicros() <= now, over -> over.complete(false));
        sweepScheduled = false;
        scheduleSweep();
    }

    private void scheduleSweep() {
        if (!sweepScheduled && !waiting.isEmpty()) {
            sweepScheduled = true;
            scheduler.schedule(SWEEP_MILLIS, this::sweep);
        }
    }

    private synchronized void release(Predicate<Waiter> isOver, Consumer<CompletableFuture<Boolean>> finish) {
        List<Waiter> released = new ArrayList<>();
        List<Waiter> left = new ArrayList<>();
        for (Waiter waiter : waiting) {
            (isOver.test(waiter) ? released : left).add(waiter);
        }
        waiting = left;
        if (!released.isEmpty()) {
            scheduler.execute(() -> released.forEach(waiter -> finish.accept(waiter.over())));
        }
    }
}
