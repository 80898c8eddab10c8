package io.manto.server.node;

import io.manto.core.key.ShardMap;
import io.manto.core.runtime.Scheduler;
import io.manto.core.runtime.ThreadSchedulers;
import io.manto.core.service.Services;
import io.manto.core.service.Share;
import io.manto.cql.function.Environment;
import io.manto.delivery.DeliveryContext;
import io.manto.gateway.QueryGateway;
import io.manto.gateway.backup.Backups;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.system.Topology;
import io.manto.index.IndexService;
import io.manto.ingest.batch.BatchService;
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
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** The one place where the roles of a process are wired together. */
public final class Node implements AutoCloseable {
    private static final int MIN_BUFFER_BYTES = 1 << 20;
    private static final int MAX_BUFFER_BYTES = 64 << 20;

    private final ThreadSchedulers schedulers = new ThreadSchedulers();
    private final ShardMap shards;
    private final LogCatalog catalog;
    private final StorageNode storage;
    private final IndexService indexes;
    private final ViewService views;
    private final BatchService batches;
    private final SourceService ingest;
    private final KafkaSources sources;
    private final QueryGateway gateway;

    private Node(Settings settings, KafkaLogs logs, Path directory, MeterRegistry metrics) {
        shards = logs.shardMap();
        catalog = LogCatalog.follow(logs.schema(), schedulers.create("schema"));
        catalog.refresh().join();
        Scheduler scheduler = schedulers.create("gateway");
        CommandLog log = new PackingCommandLog(logs, scheduler::nowMicros);

        boolean onlyReplica = settings.kafka().embedded();
        storage = new StorageNode(
                new StorageSettings(directory, bufferBytes(settings), true, onlyReplica),
                logs,
                log,
                catalog,
                schedulers);
        storage.bindTo(metrics);

        DeliveryContext delivery = new DeliveryContext(shards, catalog, log, storage, schedulers, metrics);
        indexes = new IndexService(delivery);
        views = new ViewService(delivery);
        batches = new BatchService(delivery);

        ingest = SourceService.follow(delivery, logs.settings());
        sources = new KafkaSources(logs.settings(), storage);
        Backend backend =
                new Backend(shards, catalog, log, new Services(storage, indexes, views, batches, sources), scheduler);
        Topology topology = Topology.alone(new InetSocketAddress(
                settings.network().listen(), settings.network().cqlPort()));
        gateway = new QueryGateway(backend, topology, settings.access(), Environment.system());
    }

    /** Returns once queries can be answered. The shards keep their stores under {@code directory}. */
    public static Node start(Settings settings, KafkaLogs logs, Path directory, MeterRegistry metrics) {
        Node node = new Node(settings, logs, directory, metrics);
        try {
            node.storage.start().join();
            node.indexes.serveAll();
            node.views.serveAll();
            node.batches.serveAll();
            node.ingest.serve(Share.ALL);
            node.gateway.start().join();
            return node;
        } catch (RuntimeException e) {
            node.close();
            throw e;
        }
    }

    /** By default the shards share an eighth of the heap, and twice that while their buffers are being written out. */
    private int bufferBytes(Settings settings) {
        long share = Runtime.getRuntime().maxMemory() / 8 / shards.count();
        return settings.writeBufferKilobytes().isPresent()
                ? settings.writeBufferKilobytes().getAsInt() << 10
                : (int) Math.max(MIN_BUFFER_BYTES, Math.min(share, MAX_BUFFER_BYTES));
    }

    public Backups backups() {
        return gateway.backups();
    }

    public Engine engine() {
        return gateway.engine();
    }

    /** Why queries cannot be answered now. Empty if they can. */
    public List<String> troubles() {
        return IntStream.range(0, shards.count())
                .filter(shard -> !storage.isServing(shard))
                .mapToObj(shard -> "Shard " + shard + " has stopped")
                .toList();
    }

    @Override
    public void close() {
        try {
            sources.close();
            ingest.close();
            batches.close();
            views.close();
            indexes.close();
            storage.stop().join();
        } finally {
            catalog.close();
            schedulers.close();
        }
    }
}
