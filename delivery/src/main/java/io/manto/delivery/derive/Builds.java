package io.manto.delivery.derive;

import com.google.common.collect.Sets;
import io.manto.core.runtime.Scheduler;
import io.manto.core.schema.Schema;
import io.manto.delivery.DeliveryContext;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Keeps a {@link BuildDriver} for each shard that is served, and tells them what the schema holds. */
final class Builds {
    private final DeliveryContext context;
    private final DerivedKind kind;
    private final Scheduler scheduler;
    private final Map<Integer, BuildDriver> drivers = new TreeMap<>();

    private Builds(DeliveryContext context, DerivedKind kind, Scheduler scheduler) {
        this.context = context;
        this.kind = kind;
        this.scheduler = scheduler;
    }

    static Builds follow(DeliveryContext context, DerivedKind kind, Scheduler scheduler) {
        Builds builds = new Builds(context, kind, scheduler);
        context.catalog().subscribe(schema -> scheduler.execute(builds::update));
        return builds;
    }

    /** Any thread may call this. */
    void serve(Set<Integer> shards) {
        Set<Integer> served = Set.copyOf(shards);
        scheduler.execute(() -> {
            for (int shard : List.copyOf(Sets.difference(drivers.keySet(), served))) {
                drivers.remove(shard).stop();
            }
            served.forEach(
                    shard -> drivers.computeIfAbsent(shard, added -> new BuildDriver(context, added, scheduler)));
            update();
        });
    }

    private void update() {
        Schema schema = context.catalog().current();
        Set<Integer> storageIds = kind.storageIds(schema);
        drivers.values().forEach(driver -> driver.follow(schema.version(), storageIds));
    }
}
