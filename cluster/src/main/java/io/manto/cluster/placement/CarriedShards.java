package io.manto.cluster.placement;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.manto.core.runtime.Scheduler;
import io.manto.core.service.Share;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The shards whose feed one instance of a service carries: its share, and for a while any other that it is asked about.
 * A reader that cannot reach an instance thus has another take over at once, before the roster knows. Any thread may call.
 */
public final class CarriedShards {
    private static final long LOAN_MILLIS = 5000;

    private final int shards;
    private final Consumer<Set<Integer>> service;
    private final Scheduler scheduler;

    /** For each borrowed shard, whether it has been asked about since its loan was last looked at. */
    @GuardedBy("this")
    private final Map<Integer, Boolean> borrowed = new HashMap<>();

    @GuardedBy("this")
    private boolean stopped;

    private volatile Share share = Share.NONE;

    /** {@code service} is told each new set of shards. */
    public CarriedShards(int shards, Consumer<Set<Integer>> service, Scheduler scheduler) {
        this.shards = shards;
        this.service = service;
        this.scheduler = scheduler;
    }

    public synchronized void take(Share next) {
        serve(next);
        share = next;
    }

    /** The shard is being carried on return. */
    public void ensure(int shard) {
        if (!share.has(shard)) {
            borrow(shard);
        }
    }

    public synchronized void stop() {
        stopped = true;
    }

    private synchronized void borrow(int shard) {
        if (borrowed.put(shard, true) == null) {
            serve(share);
            scheduler.schedule(LOAN_MILLIS, () -> review(shard));
        }
    }

    private synchronized void review(int shard) {
        if (borrowed.replace(shard, true, false)) {
            scheduler.schedule(LOAN_MILLIS, () -> review(shard));
        } else {
            borrowed.remove(shard);
            serve(share);
        }
    }

    @GuardedBy("this")
    private void serve(Share own) {
        if (!stopped) {
            Set<Integer> carried = new HashSet<>(borrowed.keySet());
            IntStream.range(0, shards).filter(own::has).forEach(carried::add);
            service.accept(carried);
        }
    }
}
