package io.manto.cluster.remote;

import io.manto.core.command.Feed;
import io.manto.core.error.ErrorCode;
import io.manto.core.runtime.Scheduler;
import io.manto.core.service.ShardSnapshot;
import io.manto.core.service.StorageService;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The snapshots that a storage node holds for other processes. One whose borrower falls silent is closed. */
final class LentSnapshots {
    static final long IDLE_MILLIS = 30_000;

    private final StorageService storage;
    private final Scheduler scheduler;
    private final AtomicInteger lastNumber = new AtomicInteger();
    private final Map<Integer, Lent> loans = new ConcurrentHashMap<>();

    /** Its lock keeps the snapshot's files from being unmapped under a read. */
    private static final class Lent {
        final ShardSnapshot snapshot;
        final AtomicBoolean used = new AtomicBoolean();

        Lent(ShardSnapshot snapshot) {
            this.snapshot = snapshot;
        }
    }

    LentSnapshots(StorageService storage, Scheduler scheduler) {
        this.storage = storage;
        this.scheduler = scheduler;
    }

    CompletableFuture<SnapshotMethods.Loan> lend(int shard, SnapshotMethods.Wanted wanted) {
        return storage.snapshot(shard, wanted.storageId(), wanted.freshness()).thenApply(snapshot -> {
            int number = lastNumber.incrementAndGet();
            loans.put(number, new Lent(snapshot));
            reviewLater(number);
            return new SnapshotMethods.Loan(
                    number,
                    snapshot.schemaVersion(),
                    Stream.of(Feed.values()).map(snapshot::newest).toList(),
                    snapshot.marks());
        });
    }

    <T extends @Nullable Object> CompletableFuture<T> use(
            int number, Function<ShardSnapshot, CompletableFuture<T>> action) {
        Lent lent = loans.get(number);
        if (lent != null) {
            synchronized (lent) {
                if (loans.containsKey(number)) {
                    lent.used.set(true);
                    return action.apply(lent.snapshot);
                }
            }
        }
        throw ErrorCode.UNAVAILABLE.exception("A storage node has let go of a snapshot that was left unused");
    }

    void end(int number) {
        Lent lent = loans.remove(number);
        if (lent != null) {
            synchronized (lent) {
                lent.snapshot.close();
            }
        }
    }

    private void reviewLater(int number) {
        scheduler.schedule(IDLE_MILLIS, () -> {
            Lent lent = loans.get(number);
            if (lent != null && lent.used.getAndSet(false)) {
                reviewLater(number);
            } else {
                end(number);
            }
        });
    }
}
