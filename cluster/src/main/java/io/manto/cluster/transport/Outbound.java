package io.manto.cluster.transport;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The frames that wait to go out on one stream. Any thread adds them, and one executor sends all that have gathered as one
 * message, for as long as the other side keeps reading. A lone frame thus waits for nothing.
 */
final class Outbound {
    private static final int MESSAGE_BYTES = 256 << 10;
    private static final int WAITING_BYTES = 32 << 20;

    private final Executor sender;
    private final BooleanSupplier ready;
    private final Consumer<byte[]> send;

    @GuardedBy("this")
    private final Queue<byte[]> waiting = new ArrayDeque<>();

    @GuardedBy("this")
    private long waitingBytes;

    @GuardedBy("this")
    private boolean awake;

    /** Only {@code sender}, which has one thread, calls the other two. */
    Outbound(Executor sender, BooleanSupplier ready, Consumer<byte[]> send) {
        this.sender = sender;
        this.ready = ready;
        this.send = send;
    }

    /** While it is, nothing large should be added. */
    synchronized boolean isFull() {
        return waitingBytes >= WAITING_BYTES;
    }

    void add(byte[] frame) {
        synchronized (this) {
            waiting.add(frame);
            waitingBytes += frame.length;
        }
        wake();
    }

    /** For when the stream has become ready. */
    void wake() {
        synchronized (this) {
            if (awake) {
                return;
            }
            awake = true;
        }
        sender.execute(this::drain);
    }

    private void drain() {
        synchronized (this) {
            awake = false;
        }
        while (ready.getAsBoolean()) {
            byte[] message = nextMessage();
            if (message == null) {
                return;
            }
            send.accept(message);
        }
    }

    private byte @Nullable [] nextMessage() {
        List<byte[]> frames = new ArrayList<>();
        int bytes = 0;
        synchronized (this) {
            while (!waiting.isEmpty() && (frames.isEmpty() || bytes + waiting.element().length <= MESSAGE_BYTES)) {
                bytes += waiting.element().length;
                frames.add(waiting.remove());
            }
            waitingBytes -= bytes;
        }
        return frames.isEmpty() ? null : Frames.join(frames, bytes);
    }
}
