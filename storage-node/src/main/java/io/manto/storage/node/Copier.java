package io.manto.storage.node;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.supplyAsync;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.runtime.Futures;
import io.manto.core.service.SnapshotSource;
import io.manto.storage.store.StoreImport;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to replace a shard's store with a peer's: pin the log, copy a snapshot that reaches the pin, verify it and
 * install it. The files are written on the merger scheduler, which has nothing else to do while no store is open.
 */
final class Copier {
    private static final long PATIENCE_MILLIS = 3 * Limits.REQUEST_TIMEOUT_MILLIS;

    private final ShardContext context;
    private final Pin pin;
    private final SnapshotSource peer;
    private volatile String progress = "Asking a peer for a snapshot";
    private volatile boolean cancelled;

    Copier(ShardContext context, Pin pin, SnapshotSource peer) {
        this.context = context;
        this.pin = pin;
        this.peer = peer;
    }

    /** Call it on the server scheduler. */
    CompletableFuture<@Nullable Void> start() {
        return pin.holdFromNow()
                .thenCompose(pinned -> patiently(peer.offer(context.number(), pinned))
                        .thenComposeAsync(offer -> copy(offer, pinned), context.merger()));
    }

    String progress() {
        return progress;
    }

    /** Done once it will touch the shard's files no more. */
    CompletableFuture<@Nullable Void> cancel() {
        cancelled = true;
        return Futures.done().thenRunAsync(() -> {}, context.merger());
    }

    private CompletableFuture<@Nullable Void> copy(SnapshotSource.Offer offer, long pinned) {
        return Futures.attempt(() -> {
                    checkWanted();
                    StoreImport copy = new StoreImport(
                            context.directory(),
                            offer.manifest(),
                            context.settings().fsync());
                    return Futures.repeat(() -> step(offer, pinned, copy))
                            .whenCompleteAsync((done, failure) -> discard(copy), context.merger());
                })
                .whenComplete((done, failure) ->
                        Futures.whenDone(peer.withdraw(context.number(), offer.id()), gone -> {}, lapses -> {}));
    }

    private CompletableFuture<Boolean> step(SnapshotSource.Offer offer, long pinned, StoreImport copy) {
        StoreImport.Part part = copy.missing().orElse(null);
        if (part == null) {
            return supplyAsync(() -> install(copy), context.merger());
        }
        progress = "Copied " + copy.copiedBytes() + " of " + copy.totalBytes() + " bytes from a peer";
        context.server().execute(() -> renew(pinned));
        return patiently(peer.chunk(context.number(), offer.id(), part.run(), part.position()))
                .thenComposeAsync(
                        bytes -> {
                            checkWanted();
                            copy.append(bytes);
                            return completedFuture(true);
                        },
                        context.merger());
    }

    private void renew(long pinned) {
        if (!cancelled) {
            pin.keep(pinned, false);
        }
    }

    private boolean install(StoreImport copy) {
        checkWanted();
        copy.install();
        return false;
    }

    /** After a cancellation the files may belong to a later attempt. The next opening of the store removes leftovers. */
    private void discard(StoreImport copy) {
        if (!cancelled) {
            copy.close();
        }
    }

    private void checkWanted() {
        if (cancelled) {
            throw ErrorCode.UNAVAILABLE.exception("Shard %d has been closed", context.number());
        }
    }

    private <T> CompletableFuture<T> patiently(CompletableFuture<T> answer) {
        return Futures.within(
                answer,
                PATIENCE_MILLIS,
                context.server(),
                () -> ErrorCode.UNAVAILABLE.exception("The peer does not answer"));
    }
}
