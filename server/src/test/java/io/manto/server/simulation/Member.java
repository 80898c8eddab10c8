package io.manto.server.simulation;

import com.google.common.collect.ContiguousSet;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.core.service.DeliveryService;
import io.manto.core.service.DerivedService;
import io.manto.core.service.Services;
import io.manto.core.service.StorageService;
import io.manto.cql.function.Environment;
import io.manto.delivery.DeliveryContext;
import io.manto.delivery.feed.FeedService;
import io.manto.gateway.QueryGateway;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.security.AccessPolicy;
import io.manto.gateway.system.Topology;
import io.manto.index.IndexService;
import io.manto.ingest.batch.BatchService;
import io.manto.log.Catalog;
import io.manto.log.CommandLog;
import io.manto.log.LogCatalog;
import io.manto.log.PackingCommandLog;
import io.manto.log.testing.MemoryLogs;
import io.manto.log.testing.Simulation;
import io.manto.storage.node.StorageNode;
import io.manto.storage.node.StorageSettings;
import io.manto.view.ViewService;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** One simulated process, from its start to its crash. It reaches the roles that it lacks through the networks. */
final class Member {
    enum Part {
        STORAGE,
        SERVICES,
        GATEWAY
    }

    /** What all processes share. {@code tampering} wraps the log that the services append to. */
    record World(
            Simulation simulation,
            MemoryLogs logs,
            Network<StorageService> storage,
            Network<DerivedService> indexes,
            Network<DerivedService> views,
            Network<DeliveryService> batches,
            UnaryOperator<CommandLog> tampering) {}

    final Simulation.Host host;

    private final World world;
    private final Set<Part> parts;
    private final Catalog catalog;
    private final CommandLog log;
    private final Scheduler scheduler;
    private final List<FeedService> feeds = new ArrayList<>();
    private final List<Runnable> departures = new ArrayList<>();
    private Optional<StorageNode> storage = Optional.empty();
    private Optional<Engine> gateway = Optional.empty();

    Member(World world, Set<Part> parts) {
        this.world = world;
        this.parts = parts;
        host = world.simulation().newHost();
        scheduler = host.create("main");
        catalog = LogCatalog.follow(world.logs().schema(), host.create("schema"));
        log = new PackingCommandLog(world.logs(), scheduler::nowMicros);
    }

    CompletableFuture<?> start(StorageSettings settings) {
        return Futures.repeat(() -> catalog.refresh().handleAsync((schema, failure) -> failure != null, scheduler))
                .thenCompose(unused -> parts.contains(Part.STORAGE) ? startStorage(settings) : Futures.done())
                .thenRunAsync(this::startTheRest, scheduler);
    }

    /** Done once it has let go of its files. */
    CompletableFuture<?> crash() {
        departures.forEach(Runnable::run);
        gateway = Optional.empty();
        return storage.map(StorageNode::halt).orElseGet(Futures::done).thenRun(host::crash);
    }

    Optional<Engine> gateway() {
        return gateway;
    }

    StorageNode storage() {
        return storage.orElseThrow();
    }

    void serve(Set<Integer> shards) {
        feeds.forEach(feed -> feed.serve(shards));
    }

    private CompletableFuture<Void> startStorage(StorageSettings settings) {
        StorageNode node = new StorageNode(settings, world.logs(), log, catalog, host);
        storage = Optional.of(node);
        return node.start().thenRun(() -> join(world.storage(), node));
    }

    private void startTheRest() {
        StorageService shards =
                storage.isPresent() ? storage.get() : world.storage().stub();
        Services services = parts.contains(Part.SERVICES)
                ? startServices(shards)
                : new Services(
                        shards,
                        world.indexes().stub(),
                        world.views().stub(),
                        world.batches().stub(),
                        new NoSources());
        if (parts.contains(Part.GATEWAY)) {
            Backend backend = new Backend(world.logs().shardMap(), catalog, log, services, scheduler);
            Environment environment = new Environment(
                    () -> Instant.ofEpochMilli(scheduler.nowMicros() / 1000),
                    world.simulation().random());
            Topology topology = Topology.alone(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            gateway = Optional.of(new QueryGateway(backend, topology, AccessPolicy.DEFAULT, environment).engine());
        }
    }

    private Services startServices(StorageService shards) {
        DeliveryContext context = new DeliveryContext(
                world.logs().shardMap(),
                catalog,
                world.tampering().apply(log),
                shards,
                host,
                new SimpleMeterRegistry());
        IndexService indexes = join(world.indexes(), new IndexService(context));
        ViewService views = join(world.views(), new ViewService(context));
        BatchService batches = join(world.batches(), new BatchService(context));
        feeds.addAll(List.of(indexes, views, batches));
        feeds.forEach(
                feed -> feed.serve(ContiguousSet.closedOpen(0, context.shards().count())));
        return new Services(shards, indexes, views, batches, new NoSources());
    }

    private <T, I extends T> I join(Network<T> network, I instance) {
        network.join(instance);
        departures.add(() -> network.leave(instance));
        return instance;
    }
}
