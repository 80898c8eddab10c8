package io.manto.core.runtime;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.manto.core.error.MantoException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The few ways in which Manto combines futures. None waits or changes thread when its inputs are done. */
public final class Futures {
    private Futures() {}

    public static CompletableFuture<@Nullable Void> done() {
        return completedFuture(null);
    }

    public static boolean succeeded(CompletableFuture<?> future) {
        return future.isDone() && !future.isCompletedExceptionally();
    }

    /** The results in order, once all have come. */
    public static <T extends @Nullable Object> CompletableFuture<List<T>> all(List<CompletableFuture<T>> futures) {
        return allDone(futures).thenApply(unused -> {
            List<T> results = new ArrayList<>(futures.size());
            futures.forEach(future -> results.add(future.join()));
            return results;
        });
    }

    public static CompletableFuture<@Nullable Void> allDone(List<? extends CompletableFuture<?>> futures) {
        return CompletableFuture.allOf(futures.toArray(new CompletableFuture<?>[0]))
                .thenCompose(unused -> done());
    }

    /** Turns what {@code action} throws into a failed future. */
    public static <T extends @Nullable Object> CompletableFuture<T> attempt(Supplier<CompletableFuture<T>> action) {
        try {
            return action.get();
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /** Repeats {@code step} until it answers false, in constant stack. */
    public static CompletableFuture<@Nullable Void> repeat(Supplier<CompletableFuture<Boolean>> step) {
        CompletableFuture<@Nullable Void> finished = new CompletableFuture<>();
        repeat(step, finished);
        return finished;
    }

    private static void repeat(Supplier<CompletableFuture<Boolean>> step, CompletableFuture<@Nullable Void> finished) {
        CompletableFuture<Boolean> more;
        do {
            more = attempt(step);
        } while (succeeded(more) && more.join());
        whenDone(
                more,
                again -> {
                    if (again) {
                        repeat(step, finished);
                    } else {
                        finished.complete(null);
                    }
                },
                finished::completeExceptionally);
    }

    /** The same result, or {@code timeout}'s exception if it takes too long. {@code future} is left as it is. */
    public static <T extends @Nullable Object> CompletableFuture<T> within(
            CompletableFuture<T> future, long millis, Scheduler scheduler, Supplier<MantoException> timeout) {
        if (future.isDone()) {
            return future;
        }
        CompletableFuture<T> bounded = future.copy();
        Scheduler.Timer timer = scheduler.schedule(millis, () -> bounded.completeExceptionally(timeout.get()));
        whenDone(bounded, result -> timer.cancel(), failure -> timer.cancel());
        return bounded;
    }

    /** Ends a chain of futures: exactly one of the two is called. */
    @SuppressWarnings("FutureReturnValueIgnored") // Both outcomes are handed on.
    public static <T extends @Nullable Object> void whenDone(
            CompletableFuture<T> future, Consumer<? super T> onResult, Consumer<MantoException> onFailure) {
        future.handle((result, failure) -> {
            try {
                if (failure == null) {
                    onResult.accept(result);
                } else {
                    onFailure.accept(MantoException.from(failure));
                }
            } catch (RuntimeException | Error e) {
                LoggerFactory.getLogger(Futures.class).error("A callback failed", e);
            }
            return null;
        });
    }
}
