package io.manto.storage.node;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.manto.core.command.Feed;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.runtime.Futures;
import io.manto.storage.store.DiskSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds client writes back while a shard is too far behind. Those that wait form one queue, which nobody overtakes and
 * which goes on as a whole, so none starves and the applier has one condition to test. Any thread may call.
 */
final class Capacity {
    static final int MAX_WAITING = 16_384;

    /** A backlog lets writers ride out a flush or a merge. Reads have to wait for it, so it is short while any do. */
    private static final long MAX_LAG_MICROS = 200_000;

    private static final long MAX_LAG_UNDER_READS_MICROS = 2_000;
    private static final long MAX_OUTBOX_BYTES = 8 << 20;
    private static final long DISK_CHECK_MICROS = 50_000;
    private static final List<Feed> FEEDS = List.of(Feed.values());

    private final Replica replica;
    private final ShardContext context;

    /** Null while nobody waits. Changed, and added to, under the lock. */
    private volatile @Nullable List<CompletableFuture<@Nullable Void>> waiting;

    private volatile @Nullable String diskShortage;
    private volatile long diskCheckedMicros;
    private volatile long readerWaitedMicros;

    Capacity(Replica replica, ShardContext context) {
        this.replica = replica;
        this.context = context;
    }

    CompletableFuture<@Nullable Void> await() {
        String full = diskShortage;
        if (full != null) {
            return failedFuture(
                    ErrorCode.UNAVAILABLE.exception("Shard %d takes no writes: %s", context.number(), full));
        }
        Applied current = replica.current();
        return waiting == null && current != null && shortage(current) == null ? Futures.done() : enqueue();
    }

    /** Call it often: it seldom asks the disk. */
    void checkDisk() {
        long now = context.server().nowMicros();
        if (Math.abs(now - diskCheckedMicros) >= DISK_CHECK_MICROS) {
            diskCheckedMicros = now;
            DiskSpace disk = DiskSpace.of(context.directory());
            diskShortage = disk.fits(0)
                    ? null
                    : "the disk of %s is nearly full, with less than %d MB free. Add space, or DROP or TRUNCATE a table"
                            .formatted(context.directory(), disk.reserveBytes() >> 20);
        }
    }

    /** A read has had to wait for the backlog. */
    void favourReaders() {
        readerWaitedMicros = context.server().nowMicros();
    }

    private CompletableFuture<@Nullable Void> enqueue() {
        CompletableFuture<@Nullable Void> turn = new CompletableFuture<>();
        boolean isFirst;
        synchronized (this) {
            List<CompletableFuture<@Nullable Void>> queue = waiting;
            isFirst = queue == null;
            queue = queue == null ? new ArrayList<>() : queue;
            if (queue.size() >= MAX_WAITING) {
                return failedFuture(overloaded("too many are waiting"));
            }
            queue.add(turn);
            waiting = queue;
        }
        if (isFirst) {
            Futures.whenDone(
                    replica.await(
                            applied -> shortage(applied) == null,
                            replica.deadlineIn(Limits.REQUEST_TIMEOUT_MILLIS),
                            this::refuseIfShort),
                    applied -> release(each -> each.complete(null)),
                    failure -> release(each -> each.completeExceptionally(failure)));
        }
        return turn;
    }

    private void release(Consumer<CompletableFuture<@Nullable Void>> finish) {
        List<CompletableFuture<@Nullable Void>> queue;
        synchronized (this) {
            queue = requireNonNull(waiting);
            waiting = null;
        }
        queue.forEach(finish);
    }

    private void refuseIfShort(Applied applied) {
        String shortage = shortage(applied);
        if (shortage != null) {
            throw overloaded(shortage);
        }
    }

    private RuntimeException overloaded(String reason) {
        return ErrorCode.OVERLOADED.exception("Shard %d takes no more writes for now: %s", context.number(), reason);
    }

    private boolean hasReaderWaitedLately() {
        return context.server().nowMicros() - readerWaitedMicros < MAX_LAG_MICROS;
    }

    private @Nullable String shortage(Applied applied) {
        long lag = replica.lagMicros(applied);
        if (lag > MAX_LAG_MICROS || (lag > MAX_LAG_UNDER_READS_MICROS && hasReaderWaitedLately())) {
            return "it is behind its log";
        }
        if (applied.store().pressure() >= 1) {
            return "its disk does not keep up";
        }
        for (int i = 0; i < FEEDS.size(); i++) {
            if (applied.shard().outbox(FEEDS.get(i)).backlogBytes() > MAX_OUTBOX_BYTES) {
                return switch (FEEDS.get(i)) {
                    case VIEWS -> "delivery to its views is behind";
                    case INDEXES -> "delivery to its global indexes is behind";
                    case BATCHES -> "delivery of its logged batches is behind";
                };
            }
        }
        return null;
    }
}
