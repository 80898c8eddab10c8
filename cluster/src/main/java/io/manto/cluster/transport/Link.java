package io.manto.cluster.transport;

import io.grpc.ManagedChannel;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The way to one other process. It notices a paused process or a black hole as well as a closed socket, and it keeps
 * trying to connect until it is closed. Each attempt has a channel of its own, so the name is looked up anew.
 */
public final class Link implements Endpoint, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Link.class);

    /** Also the least time between two pings, and between two attempts to connect. */
    private static final long SILENT_MILLIS = 250;

    private final String peer;
    private final UUID token;
    private final Supplier<ManagedChannel> channels;
    private final Executor loop;
    private final Scheduler scheduler;
    private final AtomicBoolean probing = new AtomicBoolean();
    private volatile OutgoingCalls calls;
    private volatile boolean silent;
    private volatile boolean closed;

    /** Counts the messages from the peer, any of which is a sign of life. */
    private final AtomicLong heard = new AtomicLong();

    /** Whether the last thing logged was a failure. Only the scheduler touches it. */
    private boolean lost;

    Link(String peer, UUID token, Supplier<ManagedChannel> channels, Executor loop, Scheduler scheduler) {
        this.peer = peer;
        this.token = token;
        this.channels = channels;
        this.loop = loop;
        this.scheduler = scheduler;
        calls = connect();
    }

    @Override
    public <Q, A extends @Nullable Object> CompletableFuture<A> call(Method<Q, A> method, int subject, Q request) {
        return Futures.attempt(() -> calls.call(method, subject, request));
    }

    @Override
    public boolean isSilent() {
        if (calls.ending() != null) {
            probe();
            return true;
        }
        return silent;
    }

    @Override
    public void probe() {
        if (closed || !probing.compareAndSet(false, true)) {
            return;
        }
        watch(call(Method.PING, 0, Empty.REQUEST), heard.get(), 0);
    }

    @Override
    public void close() {
        closed = true;
        calls.end("it has left the cluster, or this node is stopping");
    }

    /** A ping may wait long behind the other calls of a busy peer, whose answers then show that it is alive. */
    private void watch(CompletableFuture<?> ping, long heardBefore, long quietMillis) {
        scheduler.schedule(SILENT_MILLIS, () -> {
            long heardNow = heard.get();
            long quiet = heardNow == heardBefore ? quietMillis + SILENT_MILLIS : 0;
            if (quiet >= Limits.REQUEST_TIMEOUT_MILLIS) {
                calls.end("it has not answered for " + quiet / 1000 + " seconds");
            }
            MantoException ending = calls.ending();
            silent = ending != null || (quiet > 0 && !ping.isDone());
            if (ending != null) {
                reconnect(ending);
            } else if (ping.isDone()) {
                answered();
            } else {
                watch(ping, heardNow, quiet);
            }
        });
    }

    private void answered() {
        if (lost) {
            LOG.info("Reached {} again", peer);
        }
        lost = false;
        probing.set(false);
    }

    private void hear() {
        heard.incrementAndGet();
        silent = false;
    }

    private void reconnect(MantoException ending) {
        if (closed) {
            return;
        }
        if (!lost) {
            LOG.warn(ending.getMessage());
        }
        lost = true;
        calls = connect();
        if (closed) {
            close();
        }
        probing.set(false);
        probe();
    }

    private OutgoingCalls connect() {
        OutgoingCalls opened = new OutgoingCalls(peer, channels.get(), loop, this::hear);
        loop.execute(() -> opened.start(token));
        return opened;
    }
}
