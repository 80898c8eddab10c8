package io.manto.storage.node;

import io.manto.core.command.Command;
import io.manto.core.command.Feed;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.core.read.Freshness;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Schema;
import io.manto.core.service.OutboxPage;
import io.manto.core.service.ShardSnapshot;
import io.manto.core.service.SnapshotSource;
import io.manto.log.RecordLog;
import io.manto.storage.store.StoreException;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** One open shard: how far it has come, and the waits for it to come further. Any thread may call. */
final class Replica implements Applier.Listener {
    private static final long CAUGHT_UP_MILLIS = 1000;
    private static final long OUTBOX_WAIT_MILLIS = 2000;

    private final ShardContext context;
    private final Waiters waiters;
    private final Ticks ticks;
    private final Pace pace;
    private final Applier applier;
    private final Capacity capacity;
    private final Chores chores;
    private final Offers offers;
    private final Consumer<MantoException> onFailure;
    private final CompletableFuture<@Nullable Void> replayed = new CompletableFuture<>();

    /** Null until the store has been checked against the log, and again once the replica has stopped. */
    private volatile @Nullable Applied applied;

    private volatile boolean stopped;
    private volatile long batchesPausedUntilMicros;

    /** {@code onFailure} is called on the server scheduler, once the replica has let go of its files. */
    Replica(ShardContext context, Pin pin, Consumer<MantoException> onFailure) {
        this.context = context;
        this.onFailure = onFailure;
        this.offers = new Offers(context);
        this.waiters = new Waiters(context.server());
        this.ticks = new Ticks(context, waiters);
        this.chores = new Chores(context, ticks, pin);
        this.pace = new Pace(context.log(), context.applier());
        this.capacity = new Capacity(this, context);
        this.applier = new Applier(context, pace, this);
    }

    /** Done once it has caught up with the log. */
    CompletableFuture<@Nullable Void> start() {
        applier.start();
        doChores();
        return context.hasPeers() ? replayed.thenCompose(unused -> Futures.repeat(this::isStillBehind)) : replayed;
    }

    /** Others write on during a replay. It is over once the log's end of the moment is reached at once. */
    private CompletableFuture<Boolean> isStillBehind() {
        return context.log()
                .bounds()
                .handle((bounds, unreachable) -> bounds == null ? 0 : bounds.end())
                .thenCompose(end -> await(progress -> progress.end() >= end, deadlineIn(CAUGHT_UP_MILLIS), late -> {})
                        .thenApply(progress -> progress.end() < end));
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
        Command.PauseBatches pause = progress.shard().takePause();
        if (pause != null) {
            batchesPausedUntilMicros = pause.paused() ? deadlineIn(OUTBOX_WAIT_MILLIS) : 0;
        }
        capacity.checkDisk();
        ticks.observe(progress);
        applied = progress;
        waiters.wake();
        if (hasReplayed && !replayed.isDone()) {
            context.server().execute(() -> replayed.complete(null));
        }
    }

    @Override
    public void failed(MantoException cause) {
        refuseCalls(stoppedBy(cause));
        context.server().execute(() -> onFailure.accept(cause));
    }

    /** The same answer. If it shows that the store is damaged the replica stops, and the caller may ask another. */
    <T> CompletableFuture<T> stopIfDamaged(CompletableFuture<T> answer) {
        if (Futures.succeeded(answer)) {
            return answer;
        }
        return answer.exceptionally(failure -> {
            MantoException cause = MantoException.from(failure);
            if (cause instanceof StoreException store && store.isDamage()) {
                refuseCalls(stoppedBy(cause));
                applier.abort(cause);
                throw stoppedBy(cause);
            }
            throw cause;
        });
    }

    private MantoException stoppedBy(MantoException cause) {
        return new MantoException(ErrorCode.UNAVAILABLE, context.describeStop(cause), cause);
    }

    int number() {
        return context.number();
    }

    @Nullable
    Applied current() {
        return applied;
    }

    /** In a cluster the estimate compares this clock with a broker's, and a step of either must not hold writes back. */
    long lagMicros(Applied progress) {
        long estimate = pace.lagMicros(progress.end());
        return context.hasPeers() ? Math.min(estimate, ticks.mostLagMicros(progress)) : estimate;
    }

    /** As others should see it: a replica that is stuck has no backlog, yet callers must turn to another. */
    long reportedLagMicros(Applied progress) {
        return Math.max(lagMicros(progress), ticks.overdueMicros(progress));
    }

    CompletableFuture<@Nullable Void> awaitCapacity() {
        return capacity.await();
    }

    CompletableFuture<OutboxPage> outbox(Feed feed, long sequence, int maxBytes) {
        return await(
                        progress -> progress.shard().outbox(feed).hasNewsAfter(sequence) && !isPaused(feed),
                        deadlineIn(OUTBOX_WAIT_MILLIS),
                        progress -> {})
                .thenApply(progress -> {
                    OutboxPage page = progress.shard().outbox(feed).read(sequence, maxBytes);
                    // The read may have made room for writes.
                    waiters.wake();
                    return page;
                });
    }

    private boolean isPaused(Feed feed) {
        return feed == Feed.BATCHES && context.server().nowMicros() < batchesPausedUntilMicros;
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

    /** A snapshot for a peer to copy, once the record at the offset is on disk. */
    CompletableFuture<SnapshotSource.Offer> offer(long offset) {
        long deadline = deadlineIn(Limits.REQUEST_TIMEOUT_MILLIS);
        return await(progress -> progress.end() > offset, deadline, this::refuseAsStale)
                .thenCompose(reached -> {
                    applier.flushSoon();
                    return await(progress -> progress.durableEnd() > offset, deadline, this::refuseAsStale);
                })
                .thenApplyAsync(flushed -> offers.add(serving().store()), context.server());
    }

    CompletableFuture<byte[]> chunk(long offerId, long run, long position) {
        return CompletableFuture.supplyAsync(() -> offers.chunk(offerId, run, position), context.server());
    }

    CompletableFuture<@Nullable Void> withdraw(long offerId) {
        return Futures.done().thenRunAsync(() -> offers.withdraw(offerId), context.server());
    }

    private Applied serving() {
        Applied progress = applied;
        if (progress == null) {
            throw ErrorCode.UNAVAILABLE.exception("Shard %d is starting or stopping", number());
        }
        return progress;
    }

    /** The progress, if it is fresh enough as it is for a call that depends on this footprint. */
    @Nullable
    Applied ifFresh(Freshness freshness, ToIntFunction<Schema> footprint) {
        Applied progress = applied;
        if (progress == null || needsTick(progress, freshness)) {
            return null;
        }
        long end = neededEnd(progress, freshness, footprint);
        return end != RecordLog.UNKNOWN && progress.end() >= end ? progress : null;
    }

    /** The read barrier. Only a process that is not the log's sole writer must always append to learn where it ends. */
    CompletableFuture<Applied> awaitFresh(Freshness freshness, ToIntFunction<Schema> footprint, long deadlineMicros) {
        long end = neededEnd(applied, freshness, footprint);
        if (end == RecordLog.UNKNOWN) {
            return awaitTick(freshness, deadlineMicros);
        }
        capacity.favourReaders();
        return await(progress -> progress.end() >= end, deadlineMicros, this::refuseAsStale)
                .thenCompose(progress -> needsTick(progress, freshness)
                        ? awaitTick(freshness, deadlineMicros)
                        : CompletableFuture.completedFuture(progress));
    }

    private long neededEnd(@Nullable Applied progress, Freshness freshness, ToIntFunction<Schema> footprint) {
        long end = freshness.allowStale() ? 0 : context.log().acknowledgedEnd();
        if (progress == null || progress.end() >= end) {
            return end;
        }
        int written = footprint.applyAsInt(progress.holdings().schema());
        return Math.min(end, context.commands().acknowledgedEnd(number(), written));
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

    private void doChores() {
        if (stopped) {
            return;
        }
        context.server().schedule(Chores.PERIOD_MILLIS, this::doChores);
        Applied progress = applied;
        if (progress != null) {
            chores.run(progress);
            offers.withdrawIdle();
            capacity.checkDisk();
        }
    }

    private synchronized void refuseCalls(MantoException reason) {
        stopped = true;
        waiters.fail(reason);
        applied = null;
        ticks.stop();
        context.server().execute(offers::withdrawAll);
        context.server().execute(() -> replayed.completeExceptionally(reason));
    }
}
