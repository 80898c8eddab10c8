package io.manto.cluster;

import io.manto.cluster.membership.Heartbeats;
import io.manto.cluster.membership.Member;
import io.manto.cluster.membership.Membership;
import io.manto.cluster.membership.Namesakes;
import io.manto.cluster.membership.Report;
import io.manto.cluster.membership.Role;
import io.manto.cluster.membership.Roster;
import io.manto.cluster.membership.RosterLog;
import io.manto.cluster.placement.CarriedShards;
import io.manto.cluster.placement.Hosting;
import io.manto.cluster.placement.Sharing;
import io.manto.cluster.placement.Steward;
import io.manto.cluster.remote.DeliveryMethods;
import io.manto.cluster.remote.Directory;
import io.manto.cluster.remote.RemoteDelivery;
import io.manto.cluster.remote.RemotePeers;
import io.manto.cluster.remote.RemoteStorage;
import io.manto.cluster.remote.StorageMethods;
import io.manto.cluster.transport.Dispatcher;
import io.manto.cluster.transport.MutualTls;
import io.manto.cluster.transport.Transport;
import io.manto.core.runtime.Scheduler;
import io.manto.core.runtime.Schedulers;
import io.manto.core.service.DeliveryService;
import io.manto.core.service.DerivedService;
import io.manto.core.service.Peers;
import io.manto.core.service.SchemaLease;
import io.manto.core.service.ShardHost;
import io.manto.core.service.Share;
import io.manto.core.service.SnapshotSource;
import io.manto.core.service.StorageService;
import io.manto.log.Catalog;
import io.manto.log.RecordLog;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The fabric of one member of a cluster. */
public final class Cluster implements Fabric {
    private static final Logger LOG = LoggerFactory.getLogger(Cluster.class);
    private static final long LEAVE_MILLIS = 2000;

    /** Where a member listens, if it has an address, and how it proves itself. */
    public record Network(InetSocketAddress listen, Optional<MutualTls> tls) {}

    private final Member self;
    private final Network network;
    private final Catalog catalog;
    private final int shards;

    /** For timeouts and failover, which must not wait behind the membership's listeners. */
    private final Scheduler timers;

    private final Dispatcher dispatcher = new Dispatcher();
    private final Transport transport;
    private final Membership membership;
    private final Heartbeats heartbeats;
    private final Directory directory;
    private final RemoteStorage storage;
    private final Readiness readiness;
    private final List<Consumer<Roster>> duties = new ArrayList<>();
    private final List<CarriedShards> carried = new ArrayList<>();
    private @Nullable ShardHost host;
    private boolean joined;

    /** Touched on the membership's scheduler only. */
    private boolean leaving;

    public Cluster(
            Member self, Network network, RecordLog membershipLog, Catalog catalog, int shards, Schedulers schedulers) {
        this.self = self;
        this.network = network;
        this.catalog = catalog;
        this.shards = shards;
        timers = schedulers.create("failover");
        transport = new Transport(self.token(), network.tls(), timers);
        membership = Membership.follow(membershipLog, shards, schedulers.create("membership"), System::nanoTime);
        heartbeats = new Heartbeats(membership, self, catalog, this::report);
        directory = new Directory(self, dispatcher, transport, membership.roster());
        storage = new RemoteStorage(directory, shards, timers);
        readiness = new Readiness(self);
        membership.subscribe(directory);
    }

    @Override
    public <T extends StorageService & SnapshotSource & ShardHost> void addStorage(T node) {
        host = node;
        StorageMethods.bind(dispatcher, node, node, node, timers);
    }

    @Override
    public void addDelivery(Role role, DeliveryService service, Consumer<Set<Integer>> carry) {
        CarriedShards feeds = new CarriedShards(shards, carry, timers);
        carried.add(feeds);
        new DeliveryMethods(role).bind(dispatcher, service, feeds);
        addStreams(role, feeds::take);
    }

    @Override
    public void addStreams(Role role, Consumer<Share> take) {
        duties.add(Sharing.follow(self.id(), role, take));
    }

    @Override
    public Peers peers() {
        return new RemotePeers(directory, timers);
    }

    @Override
    public StorageService storage() {
        return storage;
    }

    @Override
    public DeliveryService batches() {
        return new RemoteDelivery(directory, Role.INGEST, timers);
    }

    @Override
    public DerivedService derived(Role role) {
        return new RemoteDelivery(directory, role, timers);
    }

    @Override
    public SchemaLease lease() {
        return heartbeats;
    }

    @Override
    public Roster roster() {
        return membership.roster();
    }

    @Override
    public void subscribe(Consumer<Roster> listener) {
        membership.subscribe(listener);
    }

    @Override
    public void start() {
        if (self.address().isPresent()) {
            transport.listen(network.listen(), dispatcher);
        }
        membership.refresh().join();
        Namesakes namesakes = new Namesakes(membership, self);
        namesakes.awaitNone().join();
        if (host != null) {
            Hosting hosting = new Hosting(host, self.id(), membership.scheduler(), heartbeats::beatNow);
            hosting.openShardsOnDisk().join();
            duties.add(hosting);
        }
        heartbeats.start().join();
        joined = true;
        namesakes.checkNone();
        Steward.start(membership, self.id());
        membership.subscribe(new RosterLog(self.id()));
        for (Consumer<Roster> duty : duties) {
            membership.subscribe(roster -> {
                if (!leaving) {
                    duty.accept(roster);
                }
            });
        }
    }

    @Override
    public List<String> troubles() {
        return readiness.troubles(roster(), report());
    }

    @Override
    public void leave() {
        CompletableFuture.runAsync(() -> leaving = true, membership.scheduler()).join();
        carried.forEach(CarriedShards::stop);
        if (joined) {
            try {
                heartbeats
                        .leave()
                        .orTimeout(LEAVE_MILLIS, TimeUnit.MILLISECONDS)
                        .join();
            } catch (CompletionException e) {
                LOG.warn("Could not tell the cluster that this node is stopping");
            }
        }
    }

    @Override
    public void close() {
        directory.close();
        membership.close();
        transport.close();
    }

    private Report report() {
        long schemaVersion = catalog.current().version();
        return host == null ? new Report(schemaVersion, Map.of()) : Report.of(schemaVersion, host, shards);
    }
}
