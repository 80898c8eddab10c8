package io.manto.storage.node;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.core.service.ReplicaState;
import io.manto.core.service.ReplicaState.Phase;
import io.manto.core.service.SnapshotSource;
import io.manto.storage.store.StoreException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a replica of one shard running on this node. When it stops, a store that is damaged or has been left behind by
 * the log is replaced with a peer's, and any other is opened again after a while. The shard's server scheduler makes
 * every change; any thread may call.
 */
final class HostedShard {
    private static final Logger LOG = LoggerFactory.getLogger(HostedShard.class);

    private static final long REOPEN_MILLIS = 10_000;
    private static final long RECOPY_MILLIS = 1000;
    private static final long MAX_RECOPY_MILLIS = 30_000;

    private final ShardContext context;
    private final Pin pin;
    private final CompletableFuture<@Nullable Void> caughtUp = new CompletableFuture<>();
    private volatile @Nullable Replica replica;
    private volatile @Nullable Copier copier;
    private volatile ReplicaState state = ReplicaState.REPLAYING;
    private String lastComplaint = "";
    private String needForCopy = "";
    private int failedCopies;
    private boolean closed;

    HostedShard(ShardContext context) {
        this.context = context;
        this.pin = new Pin(context);
    }

    /** Done once the replica has caught up. It fails if the replica first stops in a way that no peer can cure. */
    CompletableFuture<@Nullable Void> start() {
        Replica first = new Replica(context, pin, this::stopped);
        replica = first;
        context.server().execute(() -> run(first));
        return caughtUp;
    }

    /** Done once the files are left alone. */
    CompletableFuture<@Nullable Void> close(boolean flush) {
        return Futures.done().thenComposeAsync(unused -> shutDown(flush), context.server());
    }

    ReplicaState state() {
        Copier copying = copier;
        return copying == null ? state : new ReplicaState(Phase.COPYING, copying.progress());
    }

    @Nullable
    Replica current() {
        return replica;
    }

    /** The replica, or else an exception that says why there is none. */
    Replica replica() {
        Replica running = replica;
        if (running == null) {
            throw unavailable();
        }
        return running;
    }

    private MantoException unavailable() {
        ReplicaState now = state();
        return now.phase() == Phase.STOPPED
                ? new MantoException(ErrorCode.UNAVAILABLE, now.detail())
                : ErrorCode.UNAVAILABLE.exception("Shard %d is not ready on this node. %s", number(), now.detail());
    }

    private void reopen() {
        if (!closed) {
            run(new Replica(context, pin, this::stopped));
        }
    }

    private void run(Replica next) {
        replica = next;
        state = ReplicaState.REPLAYING;
        Futures.whenDone(
                next.start().thenRunAsync(() -> serve(next), context.server()), done -> {}, toldToStopped -> {});
    }

    private void serve(Replica ready) {
        if (ready.equals(replica)) {
            if (!lastComplaint.isEmpty()) {
                LOG.info("Shard {} is serving again", number());
            }
            state = ReplicaState.SERVING;
            lastComplaint = "";
            failedCopies = 0;
            caughtUp.complete(null);
        }
    }

    /** The replica has let go of its files. */
    private void stopped(MantoException cause) {
        if (closed) {
            return;
        }
        boolean needsCopy =
                cause instanceof LogTrimmedException || (cause instanceof StoreException store && store.isDamage());
        String message = context.describeStop(cause);
        if (needsCopy && context.hasPeers()) {
            state = new ReplicaState(Phase.COPYING, message);
            replica = null;
            LOG.warn("{}. It will be copied from a peer", message);
            lastComplaint = message;
            needForCopy = message;
            copy();
            return;
        }
        complain(message + (needsCopy ? ". Restore the data from a backup" : ""), cause);
        replica = null;
        caughtUp.completeExceptionally(new MantoException(ErrorCode.UNAVAILABLE, state.detail(), cause));
        if (!needsCopy) {
            context.server().schedule(REOPEN_MILLIS, this::reopen);
        }
    }

    /** Each attempt takes the next peer, since one may be damaged too. */
    private void copy() {
        if (closed) {
            return;
        }
        List<SnapshotSource> peers = context.peers().of(number());
        if (peers.isEmpty()) {
            complain(
                    needForCopy
                            + ". No peer has it to copy: start a node that has the shard, or restore a backup into a new cluster",
                    null);
            context.server().schedule(RECOPY_MILLIS, this::copy);
            return;
        }
        Copier attempt = new Copier(context, pin, peers.get(failedCopies % peers.size()));
        copier = attempt;
        Futures.whenDone(
                Futures.attempt(attempt::start).whenCompleteAsync((done, failure) -> copier = null, context.server()),
                done -> reopen(),
                this::copyFailed);
    }

    private void copyFailed(MantoException cause) {
        if (!closed) {
            complain("Shard " + number() + " could not be copied from a peer: " + cause.getMessage(), cause);
            context.server().schedule(Math.min(RECOPY_MILLIS * ++failedCopies, MAX_RECOPY_MILLIS), this::copy);
        }
    }

    private void complain(String message, @Nullable MantoException cause) {
        state = new ReplicaState(Phase.STOPPED, message);
        if (!message.equals(lastComplaint)) {
            lastComplaint = message;
            LOG.error(message, cause != null && cause.code() == ErrorCode.INTERNAL ? cause : null);
        }
    }

    private CompletableFuture<@Nullable Void> shutDown(boolean flush) {
        closed = true;
        caughtUp.completeExceptionally(ErrorCode.UNAVAILABLE.exception("Shard %d has been closed", number()));
        Replica running = replica;
        Copier copying = copier;
        if (running != null) {
            return running.stop(flush);
        }
        return copying == null ? Futures.done() : copying.cancel();
    }

    private int number() {
        return context.number();
    }
}
