package io.manto.cluster.membership;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.log.RecordLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The membership log, as one process follows it and appends to it. Any thread may call, and its scheduler calls back. */
public final class Membership implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Membership.class);
    private static final long RETRY_MILLIS = 500;

    private final RecordLog log;
    private final int shards;
    private final Scheduler scheduler;
    private final LongSupplier nanoTime;
    private final List<Consumer<Roster>> listeners = new ArrayList<>();
    private final List<Wait> waits = new ArrayList<>();
    private final Map<UUID, Long> heardNanos = new ConcurrentHashMap<>();
    private RecordLog.@Nullable Reader reader;
    private long nextOffset;
    private long summarized;
    private boolean closed;
    private volatile Roster roster;

    private record Wait(Predicate<Roster> condition, CompletableFuture<Roster> result) {}

    private Membership(RecordLog log, int shards, Scheduler scheduler, LongSupplier nanoTime) {
        this.log = log;
        this.shards = shards;
        this.scheduler = scheduler;
        this.nanoTime = nanoTime;
        roster = Roster.empty(shards);
    }

    /** Starts to read. {@code nanoTime} is a clock that never steps. */
    public static Membership follow(RecordLog log, int shards, Scheduler scheduler, LongSupplier nanoTime) {
        Membership membership = new Membership(log, shards, scheduler, nanoTime);
        membership.readFromStart();
        return membership;
    }

    public Roster roster() {
        return roster;
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    /** Tells of the roster now, and after each batch of records. */
    public void subscribe(Consumer<Roster> listener) {
        scheduler.execute(() -> {
            listeners.add(listener);
            listener.accept(roster);
        });
    }

    /** Appends the notice, and gives a roster that covers it. */
    public CompletableFuture<Roster> post(Notice notice) {
        return Futures.attempt(() -> log.append(NoticeCodec.encode(notice))).thenCompose(this::readBack);
    }

    /** A roster that covers all that the log holds now, as far as its leader knows. */
    public CompletableFuture<Roster> refresh() {
        return log.bounds().thenCompose(bounds -> readBack(bounds.end() - 1));
    }

    /** The first roster that passes the test. Completing the result in any other way ends the wait. */
    public CompletableFuture<Roster> when(Predicate<Roster> condition) {
        Wait wait = new Wait(condition, new CompletableFuture<>());
        scheduler.execute(() -> {
            waits.add(wait);
            waits.removeIf(this::settle);
        });
        return wait.result();
    }

    /** Appends a summary, and trims what the one before it covered: by now, every reader is past that. */
    public CompletableFuture<@Nullable Void> compact() {
        return Futures.done()
                .thenComposeAsync(
                        unused -> {
                            long covered = summarized;
                            long offset = nextOffset;
                            return post(new Notice.Summary(offset, roster))
                                    .thenComposeAsync(
                                            posted -> {
                                                summarized = offset;
                                                return log.trim(covered);
                                            },
                                            scheduler);
                        },
                        scheduler);
    }

    /** A time at which the member's latest heartbeat had already been sent. */
    long heardNanos(UUID member) {
        Long heard = heardNanos.get(member);
        return heard == null ? nanoTime() : heard;
    }

    long nanoTime() {
        return nanoTime.getAsLong();
    }

    @Override
    public void close() {
        scheduler.execute(() -> {
            closed = true;
            closeReader();
        });
    }

    private CompletableFuture<Roster> readBack(long offset) {
        CompletableFuture<Roster> read = when(unused -> nextOffset > offset);
        CompletableFuture<Roster> bounded = Futures.within(
                read,
                Limits.REQUEST_TIMEOUT_MILLIS,
                scheduler,
                () -> ErrorCode.UNAVAILABLE.exception("Cannot read the membership log from Kafka"));
        return bounded.whenComplete((result, failure) -> read.cancel(false));
    }

    private void readFromStart() {
        Futures.whenDone(
                log.bounds()
                        .thenAcceptAsync(
                                bounds -> {
                                    if (!closed) {
                                        reader = log.read(bounds.start());
                                        readOn(
                                                reader,
                                                new Replay(
                                                        shards, bounds, member -> heardNanos.put(member, nanoTime())));
                                    }
                                },
                                scheduler),
                started -> {},
                this::startOver);
    }

    private void readOn(RecordLog.Reader from, Replay replay) {
        Futures.whenDone(
                from.next()
                        .thenAcceptAsync(
                                records -> {
                                    records.forEach(replay::apply);
                                    if (replay.hasCaughtUp() && !closed) {
                                        publish(replay);
                                    }
                                },
                                scheduler),
                applied -> readOn(from, replay),
                this::startOver);
    }

    /** A process that was paused for long finds its place trimmed. */
    private void startOver(MantoException cause) {
        scheduler.schedule(RETRY_MILLIS, () -> {
            closeReader();
            if (!closed) {
                LOG.warn("Reading the membership log again from its start: {}", cause.getMessage());
                readFromStart();
            }
        });
    }

    private void publish(Replay replay) {
        roster = replay.roster();
        nextOffset = replay.nextOffset();
        heardNanos.keySet().retainAll(roster.members().keySet());
        for (Consumer<Roster> listener : listeners) {
            try {
                listener.accept(roster);
            } catch (RuntimeException e) {
                LOG.error("A listener to the membership failed", e);
            }
        }
        waits.removeIf(this::settle);
    }

    private boolean settle(Wait wait) {
        try {
            if (!wait.result().isDone() && wait.condition().test(roster)) {
                wait.result().complete(roster);
            }
        } catch (RuntimeException e) {
            wait.result().completeExceptionally(e);
        }
        return wait.result().isDone();
    }

    private void closeReader() {
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }
}
