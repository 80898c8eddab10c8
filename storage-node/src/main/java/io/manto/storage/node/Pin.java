package io.manto.storage.node;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.manto.core.command.Command;
import io.manto.core.command.LogPosition;
import io.manto.core.runtime.Futures;
import java.util.concurrent.CompletableFuture;

/** This node's claim on one shard's log. Only the shard's server scheduler may use it. */
final class Pin {
    /** A replica that is away for longer may have to copy a snapshot. The log grows for this long after one dies. */
    static final int LEASE_SECONDS = 300;

    private static final int RENEWAL_SECONDS = 60;
    private static final int ADVANCE_SECONDS = 5;
    /** More than the replicas' pins add to the log between two renewals, so that pins never beget pins. */
    private static final int ADVANCE_RECORDS = 16;

    private final ShardContext context;
    private long offset;
    private boolean onDisk;
    private long sentMicros;

    Pin(ShardContext context) {
        this.context = context;
    }

    /**
     * Gives up any claim to have a copy, and holds the log from the pin's own record on, whose offset is the answer. A
     * replica trims only what it has applied, so one that has not seen the pin cannot trim past it.
     */
    CompletableFuture<Long> holdFromNow() {
        return send(Long.MAX_VALUE, false, LEASE_SECONDS).thenApply(LogPosition::offset);
    }

    /** Call it often. It writes to the log only to renew the lease, or if that frees enough. */
    void keep(long needed, boolean hasCopy) {
        long age = Math.abs(context.server().nowMicros() - sentMicros);
        boolean isNews = hasCopy != onDisk || needed - offset >= ADVANCE_RECORDS;
        if (age >= SECONDS.toMicros(isNews ? ADVANCE_SECONDS : RENEWAL_SECONDS)) {
            Futures.whenDone(
                    send(needed, hasCopy, LEASE_SECONDS),
                    position -> {},
                    failure -> context.server().execute(() -> sentMicros = 0));
        }
    }

    /** If this does not reach the log, the lease runs out. */
    void drop() {
        Futures.whenDone(send(0, false, 0), position -> {}, failure -> {});
    }

    private CompletableFuture<LogPosition> send(long needed, boolean hasCopy, int leaseSeconds) {
        offset = needed;
        onDisk = hasCopy;
        sentMicros = context.server().nowMicros();
        Command pin = new Command.Pin(context.peers().self(), needed, hasCopy, leaseSeconds);
        return context.commands().append(context.number(), 0, pin);
    }
}
