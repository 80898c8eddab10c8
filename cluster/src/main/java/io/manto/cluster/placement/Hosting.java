package io.manto.cluster.placement;

import io.manto.cluster.membership.Placement;
import io.manto.cluster.membership.Roster;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.core.service.ShardHost;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes a storage node host the shards that are placed on it. It also hosts any other that it finds on its disk, and
 * deletes a shard only when it sees all of the shard's holders serving it.
 */
public final class Hosting implements Consumer<Roster> {
    private static final Logger LOG = LoggerFactory.getLogger(Hosting.class);

    /** Shards that are new to the node come a few at a time, to spare the peers that they are copied from. */
    private static final int MOST_ARRIVING = 4;

    private final ShardHost host;
    private final UUID self;
    private final Scheduler scheduler;
    private final Runnable onChange;
    private final Set<Integer> hosted = new HashSet<>();
    private final Set<Integer> arriving = new HashSet<>();
    private final Set<Integer> releasing = new HashSet<>();
    private final Map<Integer, Roster> spareSince = new HashMap<>();

    /** {@code onChange} is told when a shard has caught up or stopped. */
    public Hosting(ShardHost host, UUID self, Scheduler scheduler, Runnable onChange) {
        this.host = host;
        this.self = self;
        this.scheduler = scheduler;
        this.onChange = onChange;
    }

    /** Done once the shards on disk are being opened, so that the node's first heartbeat tells of them. */
    public CompletableFuture<?> openShardsOnDisk() {
        return CompletableFuture.runAsync(() -> host.shardsOnDisk().forEach(this::open), scheduler);
    }

    @Override
    public void accept(Roster roster) {
        for (int shard = 0; shard < roster.placement().shards().size(); shard++) {
            Placement.Assignment assignment = roster.placement().shards().get(shard);
            if (hosted.contains(shard)) {
                releaseIfSpare(shard, roster);
            } else if (assignment.holders().contains(self) && !releasing.contains(shard) && hasRoomFor(shard, roster)) {

                arriving.add(shard);
                open(shard);
            }
        }
    }

    /** A holder that seems to be up may have died a moment ago, so each must be heard once more. */
    private void releaseIfSpare(int shard, Roster roster) {
        Placement.Assignment assignment = roster.placement().shards().get(shard);
        if (assignment.includes(self) || !roster.isSettled(shard)) {
            spareSince.remove(shard);
            return;
        }
        Roster earlier = spareSince.computeIfAbsent(shard, unused -> roster);
        if (assignment.holders().stream().allMatch(holder -> roster.hasHeardSince(earlier, holder))) {
            spareSince.remove(shard);
            release(shard);
        }
    }

    /** A shard that nobody serves has no peer to spare, and may wait long for one. */
    private boolean hasRoomFor(int shard, Roster roster) {
        return !roster.isServed(shard)
                || arriving.stream().filter(roster::isServed).count() < MOST_ARRIVING;
    }

    /** A replica that stops says why by itself, and tries again. */
    private void open(int shard) {
        hosted.add(shard);
        Runnable opened = () -> scheduler.execute(() -> {
            arriving.remove(shard);

            onChange.run();
        });
        Futures.whenDone(Futures.attempt(() -> host.open(shard)), done -> opened.run(), failure -> opened.run());
    }

    private void release(int shard) {
        LOG.info("Deleting this node's replica of shard {}, which has moved", shard);
        hosted.remove(shard);
        releasing.add(shard);
        Runnable released = () -> scheduler.execute(() -> releasing.remove(shard));
        Futures.whenDone(host.release(shard), done -> released.run(), failure -> {
            LOG.warn("Could not delete shard {}: {}", shard, failure.getMessage());
            released.run();
        });
    }
}
