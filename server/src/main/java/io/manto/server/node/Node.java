package io.manto.server.node;

import io.manto.cluster.Fabric;
import io.manto.cluster.membership.Role;
import io.manto.core.bulk.BulkService;
import io.manto.core.runtime.Scheduler;
import io.manto.core.runtime.ThreadSchedulers;
import io.manto.core.service.Services;
import io.manto.cql.function.Environment;
import io.manto.delivery.DeliveryContext;
import io.manto.delivery.feed.FeedService;
import io.manto.gateway.QueryGateway;
import io.manto.gateway.backup.Backups;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.security.AccessPolicy;
import io.manto.gateway.system.Topology;
import io.manto.index.IndexService;
import io.manto.ingest.batch.BatchService;
import io.manto.ingest.bulk.BulkLoader;
import io.manto.ingest.source.KafkaSources;
import io.manto.ingest.source.SourceService;
import io.manto.log.CommandLog;
import io.manto.log.LogCatalog;
import io.manto.log.PackingCommandLog;
import io.manto.log.kafka.KafkaLogs;
import io.manto.server.config.Settings;
import io.manto.storage.node.StorageNode;
import io.manto.storage.node.StorageSettings;
import io.manto.view.ViewService;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The one place where the roles of a process are wired together. */
public final class Node implements AutoCloseable {
    private static final int MIN_BUFFER_BYTES = 1 << 20;
    private static final int MAX_BUFFER_BYTES = 64 << 20;
    private static final AccessPolicy LOCKED = new AccessPolicy(Optional.of(true), Optional.empty(), false);

    private final ThreadSchedulers schedulers = new ThreadSchedulers();

    /** Each needs those that follow it, so they stop in this order. */
    private final Deque<Runnable> stops = new ArrayDeque<>();

    private final Settings settings;
    private final KafkaLogs logs;
    private final LogCatalog catalog;
    private final CommandLog log;
    private final Fabric fabric;
    private final Topology topology;
    private final BulkService bulk;

    /** Every process has one, since the HTTP application needs an engine. Clients reach it only on a gateway. */
    private final QueryGateway gateway;

    private Node(Settings settings, UUID id, KafkaLogs logs, Path directory, MeterRegistry metrics) {
        this.settings = settings;
        this.logs = logs;
        catalog = LogCatalog.follow(logs.schema(), schedulers.create("schema"));
        Scheduler scheduler = schedulers.create("gateway");
        log = new PackingCommandLog(logs, scheduler::nowMicros);
        try {
            catalog.refresh().join();
            fabric = Fabrics.of(settings, id, logs, catalog, schedulers);
        } catch (RuntimeException e) {
            catalog.close();
            schedulers.close();
            throw e;
        }

        if (settings.has(Role.STORAGE)) {
            addStorage(directory, metrics);
        }
        addDeliveries(new DeliveryContext(logs.shardMap(), catalog, log, fabric.storage(), schedulers, metrics));

        KafkaSources sources = new KafkaSources(logs.settings(), fabric.storage());
        stops.push(sources::close);
        Services services = new Services(
                fabric.storage(), fabric.derived(Role.INDEX), fabric.derived(Role.VIEW), fabric.batches(), sources);
        Backend backend = new Backend(logs.shardMap(), catalog, log, services, scheduler, fabric.lease());
        topology = new RosterTopology(fabric, Topology.Gateway.at(Fabrics.cqlAddress(settings)));
        gateway = new QueryGateway(
                backend, topology, settings.has(Role.GATEWAY) ? settings.access() : LOCKED, Environment.system());
        bulk = new BulkLoader(logs.shardMap(), catalog, log, fabric.storage());
    }

    /** Returns once the roles are at work. The shards keep their stores under {@code directory}. */
    public static Node start(Settings settings, UUID id, KafkaLogs logs, Path directory, MeterRegistry metrics) {
        Node node = new Node(settings, id, logs, directory, metrics);
        try {
            node.fabric.start();
            if (settings.has(Role.GATEWAY)) {
                node.gateway.start().join();
            }
            return node;
        } catch (RuntimeException e) {
            node.close();
            throw e;
        }
    }

    private void addStorage(Path directory, MeterRegistry metrics) {
        boolean onlyReplica = settings.kafka().embedded();
        StorageNode storage = new StorageNode(
                new StorageSettings(directory, bufferBytes(), true, onlyReplica),
                logs,
                log,
                catalog,
                schedulers,
                fabric.peers());
        storage.bindTo(metrics);
        fabric.addStorage(storage);
        stops.push(() -> storage.stop().join());
    }

    private void addDeliveries(DeliveryContext context) {
        if (settings.has(Role.INDEX)) {
            addFeed(Role.INDEX, new IndexService(context));
        }
        if (settings.has(Role.VIEW)) {
            addFeed(Role.VIEW, new ViewService(context));
        }
        if (settings.has(Role.INGEST)) {
            addFeed(Role.INGEST, new BatchService(context));
            SourceService sources = SourceService.follow(context, logs.settings());
            fabric.addStreams(Role.INGEST, sources::serve);
            stops.push(sources::close);
        }
    }

    private void addFeed(Role role, FeedService service) {
        fabric.addDelivery(role, service, service::serve);
        stops.push(service::close);
    }

    /** By default the shards share an eighth of the heap, and twice that while their buffers are being written out. */
    private int bufferBytes() {
        long share = Runtime.getRuntime().maxMemory() / 8 / logs.shardMap().count();
        return settings.writeBufferKilobytes().isPresent()
                ? settings.writeBufferKilobytes().getAsInt() << 10
                : (int) Math.max(MIN_BUFFER_BYTES, Math.min(share, MAX_BUFFER_BYTES));
    }

    public Backups backups() {
        return gateway.backups();
    }

    public BulkService bulk() {
        return bulk;
    }

    public Engine engine() {
        return gateway.engine();
    }

    public Topology topology() {
        return topology;
    }

    /** Why the process is not ready for work. Empty if it is. */
    public List<String> troubles() {
        return fabric.troubles();
    }

    @Override
    public void close() {
        try {
            fabric.leave();
            stops.forEach(Runnable::run);
        } finally {
            fabric.close();
            catalog.close();
            schedulers.close();
        }
    }
}
