package io.manto.storage.node;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Schema;
import io.manto.log.CommandBatch;
import io.manto.log.LogRecord;
import io.manto.log.RecordLog;
import io.manto.storage.shard.Shard;
import io.manto.storage.store.Checkpoint;
import io.manto.storage.store.Store;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Feeds one shard its log, from the store's checkpoint on. Everything here runs on the shard's applier scheduler, which is
 * the only one to write to the store. A failure stops this shard and no other.
 */
final class Applier {
    private static final Logger LOG = LoggerFactory.getLogger(Applier.class);

    /** In a backlog, readers see progress after about this many bytes of records. */
    private static final int PUBLISH_BYTES = 256 << 10;

    private static final long RETRY_MILLIS = 500;
    private static final long IDLE_MILLIS = 1000;

    /** Records that write little, such as Ticks, never fill the buffer. This bounds the replay of them all the same. */
    private static final int MAX_UNFLUSHED_SECONDS = 60;

    private final ShardContext context;
    private final Pace pace;
    private final Listener listener;
    private final Deque<LogRecord> fetched = new ArrayDeque<>();
    private @Nullable Store store;
    private @Nullable Shard shard;
    private RecordLog.@Nullable Reader reader;

    /** The store's checkpoint, until its record has been seen in the log. */
    private @Nullable Checkpoint unconfirmed;

    private long replayEnd;
    private boolean appliedLately;
    private long durableOffset;
    private int unflushedSeconds;
    private boolean stopped;

    /** Called on the applier's scheduler. */
    interface Listener {
        /** {@code replayed} once it has all that the log held at the start. */
        void applied(Applied applied, boolean replayed);

        void failed(MantoException cause);
    }

    Applier(ShardContext context, Pace pace, Listener listener) {
        this.context = context;
        this.pace = pace;
        this.listener = listener;
    }

    void start() {
        submit(() -> {
            Store opened = context.openStore();
            store = opened;
            Checkpoint checkpoint = opened.durableCheckpoint().orElse(null);
            if (checkpoint == null) {
                shard = new Shard(opened, context.options());
                follow(null);
                return;
            }
            long schemaVersion = Shard.schemaVersion(checkpoint.state());
            persist(context.log()::bounds, bounds -> {
                // A foreign log must be refused before the wait for a schema version that it may never have.
                LogIdentity.replayStart(checkpoint, context.log().id(), bounds);
                persist(() -> context.catalog().at(schemaVersion), schema -> {
                    shard = Shard.restore(opened, context.options(), checkpoint.state(), schema);
                    follow(checkpoint);
                });
            });
        });
    }

    /** With {@code flush}, the next start has nothing to replay. */
    CompletableFuture<@Nullable Void> stop(boolean flush) {
        return CompletableFuture.runAsync(() -> release(flush), context.applier());
    }

    /** Stops the shard because of something that a reader has found. */
    void abort(MantoException cause) {
        submit(() -> fail(cause));
    }

    /** Has all that is applied by now written to disk, in the background. */
    void flushSoon() {
        submit(() -> requireNonNull(store).idle());
    }

    private void follow(@Nullable Checkpoint checkpoint) {
        persist(context.log()::bounds, bounds -> {
            long start = LogIdentity.replayStart(checkpoint, context.log().id(), bounds);
            replayEnd = bounds.end();
            reader = context.log().read(start);
            if (checkpoint != null && checkpoint.offset() == start) {
                unconfirmed = checkpoint;
            } else {
                announce(start);
            }
            fetch();
            watchIdleness();
        });
    }

    private void fetch() {
        Futures.whenDone(
                requireNonNull(reader).next(),
                records -> submit(() -> {
                    fetched.addAll(records);
                    confirmCheckpoint();
                    applyFetched();
                }),
                failure -> submit(() -> persist(context.log()::bounds, bounds -> failToRead(failure, bounds))));
    }

    private void failToRead(MantoException failure, RecordLog.Bounds bounds) {
        // This throws if the log has been trimmed past the store, which calls for another cure than trying again.
        Checkpoint durable = requireNonNull(store).durableCheckpoint().orElse(null);
        LogIdentity.replayStart(durable, context.log().id(), bounds);
        fail(failure);
    }

    private void confirmCheckpoint() {
        if (unconfirmed != null && !fetched.isEmpty()) {
            LogIdentity.checkSame(unconfirmed, fetched.remove());
            announce(unconfirmed.offset() + 1);
            unconfirmed = null;
        }
    }

    /** Applies and publishes a stretch of the fetched records, and then gives other tasks their turn. */
    private void applyFetched() {
        Shard target = requireNonNull(shard);
        long startMicros = context.applier().nowMicros();
        LogRecord last = null;
        int records = 0;
        long missingVersion = 0;
        for (int bytes = 0; bytes < PUBLISH_BYTES && !fetched.isEmpty(); records++) {
            LogRecord record = fetched.element();
            CommandBatch batch = decode(record);
            if (!adopt(target, batch.schemaVersion())) {
                missingVersion = batch.schemaVersion();
                break;
            }
            pace.applying(record, startMicros);
            target.apply(record.offset(), timeOf(record, batch), batch.commands());
            bytes += record.payload().length;
            last = fetched.remove();
        }
        if (last != null) {
            target.checkpoint(context.log().id().toString(), last.offset(), LogIdentity.checksum(last));
            pace.applied(records, startMicros);
            appliedLately = true;
            announce(last.offset() + 1);
        }
        carryOn(missingVersion);
    }

    private void carryOn(long missingVersion) {
        if (missingVersion != 0) {
            persist(() -> context.catalog().at(missingVersion), schema -> {
                requireNonNull(shard).adopt(schema);
                applyFetched();
            });
        } else if (fetched.isEmpty()) {
            fetch();
        } else {
            submit(this::applyFetched);
        }
    }

    /** False if the version has not been read from the schema log yet. */
    private boolean adopt(Shard target, long schemaVersion) {
        if (schemaVersion <= target.holdings().schema().version()) {
            return true;
        }
        CompletableFuture<Schema> schema = context.catalog().at(schemaVersion);
        boolean known = Futures.succeeded(schema);
        if (known) {
            target.adopt(schema.join());
        }
        return known;
    }

    /** Every replica skips the same garbage. A record of a later release is not garbage, and stops the shard. */
    private CommandBatch decode(LogRecord record) {
        try {
            return CommandBatch.decode(record.payload());
        } catch (MantoException laterRelease) {
            throw laterRelease;
        } catch (RuntimeException e) {
            LOG.error("Shard {} skipped the malformed record at offset {}", context.number(), record.offset(), e);
            return new CommandBatch(0, 0, List.of());
        }
    }

    /** The earlier of two clocks, so that one that runs ahead expires nothing. The broker's counts whole milliseconds. */
    private static long timeOf(LogRecord record, CommandBatch batch) {
        return Math.min(batch.writerTimeMicros(), MILLISECONDS.toMicros(record.appendTimeMillis() + 1) - 1);
    }

    private void announce(long end) {
        listener.applied(new Applied(requireNonNull(store), requireNonNull(shard), end), end >= replayEnd);
    }

    private void watchIdleness() {
        submitAfter(IDLE_MILLIS, () -> {
            Store opened = requireNonNull(store);
            long offset = opened.durableCheckpoint().map(Checkpoint::offset).orElse(0L);
            unflushedSeconds = appliedLately && offset == durableOffset ? unflushedSeconds + 1 : 0;
            durableOffset = offset;
            if (!appliedLately || unflushedSeconds >= MAX_UNFLUSHED_SECONDS) {
                opened.idle();
                unflushedSeconds = 0;
            }
            appliedLately = false;
            watchIdleness();
        });
    }

    /** Asks until there is an answer: an outage of the log only delays a shard. */
    private <T> void persist(Supplier<CompletableFuture<T>> question, Consumer<T> onAnswer) {
        Futures.whenDone(question.get(), answer -> submit(() -> onAnswer.accept(answer)), failure -> {
            LOG.warn("Shard {} is waiting for the log: {}", context.number(), failure.getMessage());
            submitAfter(RETRY_MILLIS, () -> persist(question, onAnswer));
        });
    }

    private void submit(Runnable task) {
        context.applier().execute(() -> runGuarded(task));
    }

    private void submitAfter(long millis, Runnable task) {
        context.applier().schedule(millis, () -> runGuarded(task));
    }

    private void runGuarded(Runnable task) {
        try {
            if (!stopped) {
                task.run();
            }
        } catch (RuntimeException | Error e) {
            fail(MantoException.from(e));
        }
    }

    private void fail(MantoException cause) {
        try {
            release(false);
        } finally {
            listener.failed(cause);
        }
    }

    private void release(boolean flush) {
        if (stopped) {
            return;
        }
        stopped = true;
        fetched.clear();
        if (reader != null) {
            reader.close();
        }
        try (Store opened = store) {
            if (flush && opened != null) {
                opened.flush();
            }
        }
    }
}
