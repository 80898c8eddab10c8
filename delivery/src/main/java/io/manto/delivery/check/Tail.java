package io.manto.delivery.check;

import io.manto.core.command.OutboxEntry;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.delivery.Origin;
import io.manto.delivery.Packer;
import io.manto.delivery.feed.Outbox;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Collects the changes that count for one view or index, from a snapshot's place in an outbox, before they are trimmed. */
final class Tail {
    private static final int PAGE_BYTES = 1 << 20;
    private static final int MOST_BYTES = 64 << 20;
    private static final long POLL_MILLIS = 5;

    /** A read from below every trim point never waits. */
    private static final long BEFORE_ALL = -1;

    private final Outbox outbox;
    private final int storageId;
    private final Scheduler scheduler;
    private final long start;
    private final List<Origin.Item<OutboxEntry>> changes = new ArrayList<>();
    private final CompletableFuture<@Nullable Void> delivered = new CompletableFuture<>();
    private final CompletableFuture<@Nullable Void> finished = new CompletableFuture<>();
    private long bytes;
    private long read;
    private long end = Long.MAX_VALUE;

    private Tail(Outbox outbox, int storageId, long start, Scheduler scheduler) {
        this.outbox = outbox;
        this.storageId = storageId;
        this.scheduler = scheduler;
        this.start = start;
        read = start;
    }

    static Tail follow(Outbox outbox, int storageId, long start, Scheduler scheduler) {
        Tail tail = new Tail(outbox, storageId, start, scheduler);
        Futures.whenDone(Futures.repeat(tail::poll), tail.finished::complete, failure -> {
            tail.delivered.completeExceptionally(failure);
            tail.finished.completeExceptionally(failure);
        });
        return tail;
    }

    /** Done once all that came before the snapshot is in its targets' logs, whichever instance put it there. */
    CompletableFuture<@Nullable Void> delivered() {
        return delivered;
    }

    /** The changes, in order, once those up to {@code sequence} are among them. */
    CompletableFuture<List<Origin.Item<OutboxEntry>>> upTo(long sequence) {
        end = sequence;
        return finished.thenApply(unused -> changes);
    }

    void stop() {
        end = Long.MIN_VALUE;
    }

    private CompletableFuture<Boolean> poll() {
        if (read >= end) {
            return CompletableFuture.completedFuture(false);
        }
        return outbox.read(BEFORE_ALL, 1).thenComposeAsync(this::readIfBehind, scheduler);
    }

    private CompletableFuture<Boolean> readIfBehind(Origin.Page<OutboxEntry> glimpse) {
        if (glimpse.settled() >= start) {
            delivered.complete(null);
        }
        if (glimpse.newest() > read) {
            return outbox.read(read, PAGE_BYTES).thenApplyAsync(this::take, scheduler);
        }
        CompletableFuture<Boolean> paused = new CompletableFuture<>();
        scheduler.schedule(POLL_MILLIS, () -> paused.complete(true));
        return paused;
    }

    private boolean take(Origin.Page<OutboxEntry> page) {
        if (page.settled() > read || bytes > MOST_BYTES) {
            throw new Disturbed();
        }
        for (Origin.Item<OutboxEntry> item : page.items()) {
            if (item.value() instanceof OutboxEntry.Change change
                    && change.targets().contains(storageId)) {
                changes.add(item);
                bytes += Packer.weigh(change.before()) + Packer.weigh(change.after());
            }
        }
        read = Math.max(read, page.end());
        return true;
    }
}
