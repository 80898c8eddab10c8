package io.manto.gateway.frontend;

import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;

/** Carries tasks from any thread to one executor, and wakes it once for all that arrive before it runs. */
public final class Mailbox {
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean awake = new AtomicBoolean();
    private final Executor executor;
    private final Runnable onEmpty;

    /** {@code onEmpty} runs after each run of tasks. */
    public Mailbox(Executor executor, Runnable onEmpty) {
        this.executor = executor;
        this.onEmpty = onEmpty;
    }

    public void post(Runnable task) {
        tasks.add(task);
        if (!awake.get() && awake.compareAndSet(false, true)) {
            try {
                executor.execute(this::drain);
            } catch (RejectedExecutionException stopped) {
                tasks.clear();
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task reads the outcome.
    public void postWhenDone(CompletableFuture<?> future, Runnable task) {
        future.whenComplete((result, failure) -> post(task));
    }

    /** Has {@code onEmpty} run soon. */
    public void wake() {
        post(() -> {});
    }

    private void drain() {
        awake.set(false);
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            task.run();
        }
        onEmpty.run();
    }
}
