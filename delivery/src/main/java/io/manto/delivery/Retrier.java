package io.manto.delivery;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Repeats calls until they succeed, with longer and longer pauses. Calls and callbacks run on its scheduler. */
public final class Retrier {
    private static final Logger LOG = LoggerFactory.getLogger(Retrier.class);

    private static final long FIRST_PAUSE_MILLIS = 10;
    private static final long LONGEST_PAUSE_MILLIS = 1000;

    /** A failure or two is routine. Only one that lasts is reported, and then about once a minute. */
    private static final int FIRST_REPORTED_FAILURE = 8;

    private static final int FAILURES_PER_REPORT = 60;

    private final String name;
    private final Scheduler scheduler;
    private volatile boolean stopped;

    public Retrier(String name, Scheduler scheduler) {
        this.name = name;
        this.scheduler = scheduler;
    }

    public <T extends @Nullable Object> void persist(Supplier<CompletableFuture<T>> call, Consumer<T> onResult) {
        attempt(call, onResult, 0);
    }

    public void after(long millis, Runnable task) {
        scheduler.schedule(millis, () -> unlessStopped(task));
    }

    /** Nothing more is called. Any thread may stop it. */
    public void stop() {
        stopped = true;
    }

    private <T extends @Nullable Object> void attempt(
            Supplier<CompletableFuture<T>> call, Consumer<T> onResult, int failures) {
        Futures.whenDone(
                Futures.attempt(call),
                result -> scheduler.execute(() -> unlessStopped(() -> onResult.accept(result))),
                failure -> after(pauseMillis(failures), () -> {
                    report(failure, failures + 1);
                    attempt(call, onResult, failures + 1);
                }));
    }

    private void unlessStopped(Runnable task) {
        if (!stopped) {
            task.run();
        }
    }

    private static long pauseMillis(int failures) {
        return Math.min(LONGEST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS << Math.min(failures, Byte.SIZE));
    }

    private void report(MantoException failure, int failures) {
        if (failure.code() == ErrorCode.INTERNAL && failures % FAILURES_PER_REPORT == 1) {
            LOG.error("{} has failed, and will try again", name, failure);
        } else if (failures % FAILURES_PER_REPORT == FIRST_REPORTED_FAILURE) {
            LOG.warn("{} has failed {} times in a row, and will try again: {}", name, failures, failure.getMessage());
        }
    }
}
