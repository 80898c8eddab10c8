package io.manto.cluster.remote;

import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.manto.cluster.transport.Endpoint;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One call that any of several processes can answer, and that does no harm if several do. It goes to the best of them,
 * and to the next as well when that one fails, falls silent or, within a budget, takes long. The first answer wins.
 */
final class Failover<A extends @Nullable Object> {

    /** Another process may do better than one that said this. Any other failure is the answer. */
    private static final Set<ErrorCode> OF_ONE_PROCESS = Sets.immutableEnumSet(
            ErrorCode.UNAVAILABLE,
            ErrorCode.OVERLOADED,
            ErrorCode.READ_TIMEOUT,
            ErrorCode.READ_FAILURE,
            ErrorCode.WRITE_TIMEOUT,
            ErrorCode.INTERNAL);

    /**
     * @param tickMillis how often the call is looked after
     * @param hedgeMillis how long a process that is alive has the call to itself
     * @param deadlineMillis a little over the services' own, so that their explanation of a timeout gets through
     */
    record Patience(long tickMillis, long hedgeMillis, long deadlineMillis) {
        private static final long DEADLINE_MILLIS = Limits.REQUEST_TIMEOUT_MILLIS + 1000;

        static final Patience PROMPT = new Patience(100, 1000, DEADLINE_MILLIS);

        /** For a call that waits on purpose. */
        static final Patience WAITING = new Patience(250, 3000, DEADLINE_MILLIS);

        /** For one that takes as long as it takes. */
        static final Patience ENDLESS = new Patience(250, Long.MAX_VALUE, Long.MAX_VALUE);
    }

    /** Who could answer. */
    interface Candidates {
        /** As things stand now, best first. */
        List<Endpoint> endpoints();

        /** For a message, such as "replica of shard 3". */
        String describe();

        HedgeBudget hedges();
    }

    private final Candidates candidates;
    private final Function<Endpoint, CompletableFuture<A>> call;
    private final Patience patience;
    private final Scheduler scheduler;
    private final CompletableFuture<A> result = new CompletableFuture<>();
    private final List<Endpoint> asking = new ArrayList<>(2);
    private final List<Endpoint> failed = new ArrayList<>(0);
    private @Nullable MantoException failure;
    private long elapsedMillis;
    private long lastAskedMillis;
    private volatile Scheduler.@Nullable Timer timer;

    private Failover(
            Candidates candidates,
            Function<Endpoint, CompletableFuture<A>> call,
            Patience patience,
            Scheduler scheduler) {
        this.candidates = candidates;
        this.call = call;
        this.patience = patience;
        this.scheduler = scheduler;
    }

    static <A extends @Nullable Object> CompletableFuture<A> call(
            Candidates candidates,
            Function<Endpoint, CompletableFuture<A>> call,
            Patience patience,
            Scheduler scheduler) {
        Failover<A> failover = new Failover<>(candidates, call, patience, scheduler);
        candidates.hedges().countCall();
        failover.askNext();
        failover.tickLater();
        return failover.result;
    }

    /** False if there is nobody left to ask. */
    @CanIgnoreReturnValue
    private boolean askNext() {
        Endpoint endpoint = choose();
        if (endpoint == null) {
            return false;
        }
        Futures.whenDone(call.apply(endpoint), this::succeed, cause -> onFailure(endpoint, cause));
        return true;
    }

    /** A silent process is the last resort, and not worth a wait once another has given a reason. */
    private synchronized @Nullable Endpoint choose() {
        Endpoint chosen = null;
        for (Endpoint endpoint : candidates.endpoints()) {
            if (asking.contains(endpoint) || failed.contains(endpoint)) {
                continue;
            }
            if (!endpoint.isSilent()) {
                chosen = endpoint;
                break;
            }
            if (chosen == null && !hasReason()) {
                chosen = endpoint;
            }
        }
        if (chosen != null) {
            asking.add(chosen);
            lastAskedMillis = elapsedMillis;
        }
        return chosen;
    }

    private void succeed(A answer) {
        stopTicking();
        result.complete(answer);
    }

    private void fail(MantoException cause) {
        stopTicking();
        result.completeExceptionally(cause);
    }

    private void onFailure(Endpoint endpoint, MantoException cause) {
        if (!OF_ONE_PROCESS.contains(cause.code())) {
            fail(cause);
            return;
        }
        synchronized (this) {
            asking.remove(endpoint);
            failed.add(endpoint);
            failure = hasReason() ? failure : cause;
        }
        if (!result.isDone() && !askNext() && isHopeless()) {
            fail(explanation());
        }
    }

    private void tickLater() {
        if (!result.isDone()) {
            timer = scheduler.schedule(patience.tickMillis(), this::tick);
        }
    }

    private void stopTicking() {
        Scheduler.Timer pending = timer;
        if (pending != null) {
            pending.cancel();
        }
    }

    private void tick() {
        if (result.isDone()) {
            return;
        }
        if (passTime() || isHopeless()) {
            fail(explanation());
            return;
        }
        if (needsAnother()) {
            askNext();
        }
        tickLater();
    }

    /** True once the time is up. Even an endless call does not wait for ever for someone to ask. */
    private synchronized boolean passTime() {
        elapsedMillis += patience.tickMillis();
        return elapsedMillis >= (asking.isEmpty() ? Patience.DEADLINE_MILLIS : patience.deadlineMillis());
    }

    /** Those that have failed then get another turn: they may have been starting. */
    private synchronized boolean needsAnother() {
        asking.forEach(Endpoint::probe);
        boolean needed = asking.stream().allMatch(Endpoint::isSilent)
                || (elapsedMillis - lastAskedMillis >= patience.hedgeMillis() && mayHedge());
        if (needed) {
            failed.clear();
        }
        return needed;
    }

    /** It costs nothing to turn to the best process, as when the roster has found the one that was asked to be down. */
    private synchronized boolean mayHedge() {
        List<Endpoint> endpoints = candidates.endpoints();
        return !asking.containsAll(endpoints)
                && (!asking.contains(endpoints.get(0)) || candidates.hedges().tryHedge());
    }

    private synchronized boolean isHopeless() {
        return hasReason() && asking.stream().allMatch(Endpoint::isSilent);
    }

    /** Whether a process that was there has failed the call. */
    private synchronized boolean hasReason() {
        return failure != null && (failure.code() != ErrorCode.UNAVAILABLE || failure instanceof Refusal);
    }

    private synchronized MantoException explanation() {
        if (failure != null && hasReason()) {
            return failure;
        }
        return ErrorCode.UNAVAILABLE.exception(
                "No %s has answered%s", candidates.describe(), failure == null ? "" : ". " + failure.getMessage());
    }
}
