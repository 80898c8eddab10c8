package io.manto.delivery.derive;

import com.google.common.collect.Sets;
import io.manto.core.command.Command;
import io.manto.core.command.LogPosition;
import io.manto.core.read.Freshness;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.core.service.ShardStatus;
import io.manto.core.service.StorageService;
import io.manto.delivery.DeliveryContext;
import io.manto.delivery.Retrier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Appends one shard's build steps until its builds are over. The shard keeps the cursors, and ignores a step too many, so
 * a driver may restart or run twice.
 */
final class BuildDriver {
    /** Enough steps to a round that the wait between rounds costs little, and few enough that writes get their turn. */
    private static final int MOST_STEPS = 8;

    private final DeliveryContext context;
    private final int shard;
    private final Retrier retrier;
    private final Set<Integer> finished = new HashSet<>();
    private final Set<Integer> unfinished = new TreeSet<>();
    private long schemaVersion;
    private boolean running;

    BuildDriver(DeliveryContext context, int shard, Scheduler scheduler) {
        this.context = context;
        this.shard = shard;
        retrier = new Retrier("A build on shard " + shard, scheduler);
    }

    /** Builds those of these that are not built, and gives up on any others. */
    void follow(long version, Set<Integer> storageIds) {
        schemaVersion = version;
        finished.retainAll(storageIds);
        unfinished.clear();
        unfinished.addAll(Sets.difference(storageIds, finished));
        if (!running) {
            round(1);
        }
    }

    void stop() {
        retrier.stop();
    }

    private void round(int steps) {
        running = !unfinished.isEmpty();
        if (running) {
            retrier.persist(() -> advance(schemaVersion, List.copyOf(unfinished), steps), status -> {
                status.storage().forEach(this::note);
                round(Math.min(MOST_STEPS, 2 * steps));
            });
        }
    }

    private CompletableFuture<ShardStatus> advance(long version, List<Integer> storageIds, int steps) {
        StorageService storage = context.storage();
        return storage.awaitCapacity(shard)
                .thenCompose(unused -> append(version, storageIds, Math.max(1, steps / storageIds.size())))
                .thenCompose(unused -> storage.status(shard, new Freshness(version, false)));
    }

    private CompletableFuture<@Nullable Void> append(long version, List<Integer> storageIds, int stepsEach) {
        List<CompletableFuture<LogPosition>> appends = new ArrayList<>();
        for (int storageId : storageIds) {
            for (int step = 0; step < stepsEach; step++) {
                appends.add(context.log().append(shard, version, new Command.Build(storageId)));
            }
        }
        return Futures.allDone(appends);
    }

    private void note(int storageId, ShardStatus.Storage storage) {
        if ((storage.built() >= 1 || storage.failure() != null) && unfinished.remove(storageId)) {
            finished.add(storageId);
        }
    }
}
