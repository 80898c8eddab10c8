package io.manto.storage.node;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.read.Freshness;
import io.manto.core.runtime.Futures;
import io.manto.core.service.ShardSnapshot;
import io.manto.log.RecordLog;
import io.manto.storage.store.Checkpoint;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One open shard: how far it has come, and the waits for it to come further. Any thread may call. */
final class Replica implements Applier.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(Replica.class);

    private static final long CHORES_MILLIS = 1000;

    private final ShardContext context;
    private final Waiters waiters;
    private final Ticks ticks;
    private final Pace pace;
    private final Applier applier;
    private final CompletableFuture<@Nullable Void> replayed = new CompletableFuture<>();

    /** Null until the store has been checked against the log, and again once the replica has stopped. */
    private volatile @Nullable Applied applied;

    private volatile boolean stopped;

    /** Touched on the server scheduler only. */
    private long logTrimmedTo;

    Replica(ShardContext context) {
        this.context = context;
        this.waiters = new Waiters(context.server());
        this.ticks = new Ticks(context, waiters);
        this.pace = new Pace(context);
        this.applier = new Applier(context, pace, this);
    }

    CompletableFuture<@Nullable Void> start() {
        applier.start();
        context.server().schedule(CHORES_MILLIS, this::doChores);
        return replayed;
    }

    CompletableFuture<@Nullable Void> stop(boolean flush) {
        refuseCalls(ErrorCode.UNAVAILABLE.exception("Shard %d has been closed", number()));
        return applier.stop(flush);
    }

    @Override
    public synchronized void applied(Applied progress, boolean hasReplayed) {
        if (stopped) {
            return;
        }
        applied = progress;
        waiters.wake();
        if (hasReplayed && !replayed.isDone()) {
            context.server().execute(() -> replayed.complete(null));
        }
    }

    @Override
    public void failed(MantoException cause) {
        String message = "Shard %d in %s has stopped: %s"
                .formatted(number(), context.settings().shardDirectory(number()), cause.getMessage());
        LOG.error(message, cause.code() == ErrorCode.INTERNAL ? cause : null);
        refuseCalls(new MantoException(ErrorCode.UNAVAILABLE, message, cause));
    }

    int number() {
        return context.number();
    }

    @Nullable
    Applied current() {
        return applied;
    }

    long lagMicros(Applied progress) {
        return pace.lagMicros(progress);
    }

    /** Tests the conditions of those who wait, after a change that no record has made. */
    void wake() {
        waiters.wake();
    }

    long deadlineIn(long millis) {
        return waiters.deadlineIn(millis);
    }

    /** The progress, once it has passed the test or the deadline has. {@code timeout} may throw, or let it stand. */
    CompletableFuture<Applied> await(Predicate<Applied> test, long deadlineMicros, Consumer<Applied> timeout) {
        Applied before = applied;
        if (before != null && test.test(before)) {
            return CompletableFuture.completedFuture(before);
        }
        BooleanSupplier condition = () -> {
            Applied latest = applied;
            return latest != null && test.test(latest);
        };
        return waiters.await(condition, deadlineMicros).thenApply(passed -> {
            Applied after = serving();
            if (!passed) {
                timeout.accept(after);
            }
            return after;
        });
    }

    /** Holds the shard as it is between two records. */
    CompletableFuture<ShardSnapshot> hold(int storageId) {
        return CompletableFuture.<ShardSnapshot>supplyAsync(
                        () -> new HeldSnapshot(serving(), storageId), context.applier())
                .whenCompleteAsync((snapshot, failure) -> {}, context.server());
    }

    private Applied serving() {
        Applied progress = applied;
        if (progress == null) {
            throw ErrorCode.UNAVAILABLE.exception("Shard %d is starting or stopping", number());
        }
        return progress;
    }

    /** The progress, if it is fresh enough as it is. */
    @Nullable
    Applied ifFresh(Freshness freshness) {
        Applied progress = applied;
        if (progress == null || needsTick(progress, freshness)) {
            return null;
        }
        long end = freshness.allowStale() ? 0 : context.log().acknowledgedEnd();
        return end != RecordLog.UNKNOWN && progress.end() >= end ? progress : null;
    }

    /** The read barrier. Only a process that is not the log's sole writer must always append to learn where it ends. */
    CompletableFuture<Applied> awaitFresh(Freshness freshness, long deadlineMicros) {
        long end = freshness.allowStale() ? 0 : context.log().acknowledgedEnd();
        if (end == RecordLog.UNKNOWN) {
            return awaitTick(freshness, deadlineMicros);
        }
        return await(progress -> progress.end() >= end, deadlineMicros, this::refuseAsStale)
                .thenCompose(progress -> needsTick(progress, freshness)
                        ? awaitTick(freshness, deadlineMicros)
                        : CompletableFuture.completedFuture(progress));
    }

    private boolean needsTick(Applied progress, Freshness freshness) {
        return progress.schemaVersion() < freshness.schemaVersion()
                || (!freshness.allowStale() && progress.isExpiryDue(context.server()));
    }

    private CompletableFuture<Applied> awaitTick(Freshness freshness, long deadlineMicros) {
        return await(ticks.request(freshness.schemaVersion())::isPassedBy, deadlineMicros, this::refuseAsStale);
    }

    private void refuseAsStale(Applied progress) {
        throw ErrorCode.READ_TIMEOUT.exception(
                "Shard %d could not show in time that it has every acknowledged write; it is at offset %d",
                number(), progress.end());
    }

    /** Gives space back: that of expired rows that nobody reads, and that of the log. */
    private void doChores() {
        if (stopped) {
            return;
        }
        context.server().schedule(CHORES_MILLIS, this::doChores);
        Applied progress = applied;
        if (progress == null) {
            return;
        }
        if (progress.isExpiryDue(context.server())) {
            ticks.request(progress.schemaVersion());
        }
        if (context.settings().trimLog() && context.log().acknowledgedEnd() != RecordLog.UNKNOWN) {
            progress.store().durableCheckpoint().ifPresent(this::trimLogBelow);
        }
    }

    /** The checkpoint's own record stays, for the next start to recognize the log by. */
    private void trimLogBelow(Checkpoint durable) {
        if (durable.offset() > logTrimmedTo) {
            logTrimmedTo = durable.offset();
            Futures.whenDone(
                    context.log().trim(durable.offset()),
                    done -> {},
                    failure -> LOG.warn("Could not trim the log of shard {}: {}", number(), failure.getMessage()));
        }
    }

    private synchronized void refuseCalls(MantoException reason) {
        stopped = true;
        waiters.fail(reason);
        applied = null;
        ticks.stop();
        context.server().execute(() -> replayed.completeExceptionally(reason));
    }
}
