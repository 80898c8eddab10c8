package io.manto.gateway.frontend;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Carries items from any thread to one executor, and wakes it once for all that arrive before it runs. */
public final class Mailbox<T> {
    private final Queue<T> items = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean awake = new AtomicBoolean();
    private final Executor executor;
    private final Consumer<T> onItem;
    private final Runnable onEmpty;

    /** {@code onEmpty} runs after each run of items. */
    public Mailbox(Executor executor, Consumer<T> onItem, Runnable onEmpty) {
        this.executor = executor;
        this.onItem = onItem;
        this.onEmpty = onEmpty;
    }

    public void post(T item) {
        items.add(item);
        if (!awake.get() && awake.compareAndSet(false, true)) {
            try {
                executor.execute(this::drain);
            } catch (RejectedExecutionException stopped) {
                items.clear();
            }
        }
    }

    private void drain() {
        awake.set(false);
        for (T item = items.poll(); item != null; item = items.poll()) {
            onItem.accept(item);
        }
        onEmpty.run();
    }
}
