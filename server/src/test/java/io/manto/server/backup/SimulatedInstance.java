package io.manto.server.backup;

import com.google.common.collect.ContiguousSet;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.core.schema.Role;
import io.manto.core.schema.Schema;
import io.manto.core.schema.SchemaChange;
import io.manto.core.schema.SchemaObject;
import io.manto.core.service.Services;
import io.manto.core.type.ValueText;
import io.manto.cql.function.Environment;
import io.manto.delivery.DeliveryContext;
import io.manto.delivery.feed.FeedService;
import io.manto.gateway.QueryGateway;
import io.manto.gateway.backup.Backup;
import io.manto.gateway.backup.Restore;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Result;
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
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Every role in one simulated process. */
final class SimulatedInstance implements AutoCloseable {
    final MemoryLogs logs;
    final Catalog catalog;
    final CommandLog log;
    final StorageNode storage;
    final BatchService batches;
    final Simulation.Host host;

    private final Simulation simulation;
    private final QueryGateway gateway;
    private Caller caller = Caller.ANONYMOUS.withKeyspace("ks");

    SimulatedInstance(Simulation simulation, Path directory, int shards) {
        this.simulation = simulation;
        host = simulation.newHost();
        logs = new MemoryLogs(simulation, shards);
        Scheduler scheduler = host.create("gateway");
        catalog = LogCatalog.follow(logs.schema(), host.create("schema"));
        log = new PackingCommandLog(logs, scheduler::nowMicros);
        storage = new StorageNode(new StorageSettings(directory, 1 << 20, false, true), logs, log, catalog, host);
        simulation.await(storage.start());
        DeliveryContext context =
                new DeliveryContext(logs.shardMap(), catalog, log, storage, host, new SimpleMeterRegistry());
        IndexService indexes = new IndexService(context);
        ViewService views = new ViewService(context);
        batches = new BatchService(context);
        List.<FeedService>of(indexes, views, batches)
                .forEach(feed ->
                        feed.serve(ContiguousSet.closedOpen(0, logs.shardMap().count())));
        gateway = new QueryGateway(
                new Backend(
                        logs.shardMap(), catalog, log, new Services(storage, indexes, views, batches, null), scheduler),
                Topology.alone(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)),
                AccessPolicy.DEFAULT,
                new Environment(() -> Instant.ofEpochMilli(scheduler.nowMicros() / 1000), simulation.random()));
    }

    /** Adds an object to the schema, and returns its id. */
    int define(IntFunction<SchemaObject> object) {
        Schema.Editor editor = catalog.current().edit();
        int id = editor.newId();
        simulation.await(catalog.propose(SchemaChange.between(
                catalog.current(), editor.put(object.apply(id)).build())));
        return id;
    }

    void logInAsNewSuperuser(String name) {
        caller = new Caller("ks", define(id -> new Role(id, name, "hash", true, true, Set.of(), Set.of())));
    }

    CompletableFuture<Result> send(String cql, byte[]... values) {
        return Futures.attempt(() -> gateway.engine()
                .execute(caller, gateway.engine().prepare(caller, cql), Options.of(Arrays.asList(values))));
    }

    void run(String... statements) {
        for (String cql : statements) {
            simulation.await(send(cql));
        }
    }

    /** The first page, a line for each row. */
    List<String> rows(String cql) {
        Result.Rows page = (Result.Rows) simulation.await(send(cql));
        return page.rows().stream()
                .map(row -> IntStream.range(0, row.length)
                        .mapToObj(i -> ValueText.toLiteral(page.columns().get(i).type(), row[i]))
                        .collect(Collectors.joining(" | ")))
                .toList();
    }

    Backup beginBackup() {
        return simulation.await(gateway.backups().backUp(Caller.ANONYMOUS));
    }

    byte[] backUp() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Backup backup = beginBackup()) {
            while (backup.hasNext()) {
                bytes.writeBytes(simulation.await(backup.next()));
            }
        }
        return bytes.toByteArray();
    }

    /** Sends the bytes in pieces of random sizes, and leaves it to the caller to finish. */
    Restore load(byte[] bytes) {
        Restore restore = gateway.backups().restore(Caller.ANONYMOUS);
        for (int start = 0, end; start < bytes.length; start = end) {
            end = Math.min(bytes.length, start + 1 + simulation.random().nextInt(1 + bytes.length / 4));
            simulation.await(restore.add(Arrays.copyOfRange(bytes, start, end)));
        }
        return restore;
    }

    Restore.Summary restore(byte[] bytes) {
        return simulation.await(load(bytes).finish());
    }

    @Override
    public void close() {
        simulation.await(storage.halt());
        host.crash();
    }
}
