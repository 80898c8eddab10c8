package io.manto.cluster;

import com.google.common.collect.ContiguousSet;
import io.manto.cluster.membership.Member;
import io.manto.cluster.membership.Report;
import io.manto.cluster.membership.Role;
import io.manto.cluster.membership.Roster;
import io.manto.core.runtime.Futures;
import io.manto.core.service.DeliveryService;
import io.manto.core.service.DerivedService;
import io.manto.core.service.Peers;
import io.manto.core.service.ReplicaState;
import io.manto.core.service.SchemaLease;
import io.manto.core.service.ShardHost;
import io.manto.core.service.Share;
import io.manto.core.service.SnapshotSource;
import io.manto.core.service.StorageService;
import io.manto.log.Catalog;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The fabric of a process that is the whole database. Its services call each other directly. */
public final class Standalone implements Fabric {
    private final Member self;
    private final Catalog catalog;
    private final int shards;
    private final Map<Role, DeliveryService> deliveries = new EnumMap<>(Role.class);
    private final List<Runnable> starts = new ArrayList<>();
    private @Nullable StorageService storage;
    private @Nullable ShardHost host;

    public Standalone(Member self, Catalog catalog, int shards) {
        this.self = self;
        this.catalog = catalog;
        this.shards = shards;
    }

    @Override
    public <T extends StorageService & SnapshotSource & ShardHost> void addStorage(T node) {
        storage = node;
        host = node;
        starts.add(() -> Futures.allDone(
                        IntStream.range(0, shards).mapToObj(node::open).toList())
                .join());
    }

    @Override
    public void addDelivery(Role role, DeliveryService service, Consumer<Set<Integer>> carry) {
        deliveries.put(role, service);
        starts.add(() -> carry.accept(ContiguousSet.closedOpen(0, shards)));
    }

    @Override
    public void addStreams(Role role, Consumer<Share> take) {
        starts.add(() -> take.accept(Share.ALL));
    }

    @Override
    public Peers peers() {
        return Peers.NONE;
    }

    @Override
    public StorageService storage() {
        return Objects.requireNonNull(storage);
    }

    @Override
    public DeliveryService batches() {
        return Objects.requireNonNull(deliveries.get(Role.INGEST));
    }

    @Override
    public DerivedService derived(Role role) {
        return (DerivedService) Objects.requireNonNull(deliveries.get(role));
    }

    @Override
    public SchemaLease lease() {
        return SchemaLease.PERPETUAL;
    }

    @Override
    public Roster roster() {
        return Roster.alone(self, report(), shards);
    }

    @Override
    public void subscribe(Consumer<Roster> listener) {
        listener.accept(roster());
    }

    @Override
    public void start() {
        starts.forEach(Runnable::run);
    }

    @Override
    public List<String> troubles() {
        Report report = report();
        return IntStream.range(0, shards)
                .filter(shard -> report.phase(shard) != ReplicaState.Phase.SERVING)
                .mapToObj(Readiness::stopped)
                .toList();
    }

    @Override
    public void leave() {}

    @Override
    public void close() {}

    private Report report() {
        return Report.of(catalog.current().version(), Objects.requireNonNull(host), shards);
    }
}
