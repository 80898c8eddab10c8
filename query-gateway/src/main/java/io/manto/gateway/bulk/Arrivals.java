package io.manto.gateway.bulk;

import static io.manto.core.error.ErrorCode.PROTOCOL;

import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Carries what a client sends from its event loop to its transfer's thread. It is bounded by asking the client for one
 * more item only as one is taken.
 */
final class Arrivals<T> {
    private final Queue<T> items = new ArrayDeque<>();
    private final Runnable askForOne;
    private boolean ended;
    private boolean cutOff;

    Arrivals(Runnable askForOne) {
        this.askForOne = askForOne;
    }

    synchronized void add(T item) {
        items.add(item);
        notifyAll();
    }

    synchronized void end() {
        ended = true;
        notifyAll();
    }

    synchronized void cutOff() {
        cutOff = !ended;
        notifyAll();
    }

    /** Whether {@link #take} has an item to give at once. */
    synchronized boolean isReady() {
        return !items.isEmpty();
    }

    /** Null at the end. It throws if the client is gone, or silent for too long. */
    @Nullable
    T take() {
        T item = await();
        if (item != null) {
            askForOne.run();
        }
        return item;
    }

    private synchronized @Nullable T await() {
        long deadline = System.nanoTime() + Limits.IDLE.toNanos();
        while (items.isEmpty() && !ended && !cutOff) {
            waitOn(this, deadline, "sent");
        }
        if (cutOff) {
            throw PROTOCOL.exception("The request was cut off");
        }
        return items.poll();
    }

    /** One wait on a monitor that the thread holds. */
    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    static void waitOn(Object monitor, long deadlineNanos, String neglect) {
        long nanos = deadlineNanos - System.nanoTime();
        if (nanos <= 0) {
            throw PROTOCOL.exception("The client has %s nothing for %d minutes", neglect, Limits.IDLE.toMinutes());
        }
        try {
            TimeUnit.NANOSECONDS.timedWait(monitor, nanos);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new MantoException(PROTOCOL, "The server is stopping", e);
        }
    }
}
