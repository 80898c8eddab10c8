package io.manto.server.sources;

import static org.assertj.core.api.Assertions.assertThat;

import io.manto.core.runtime.Scheduler;
import io.manto.core.runtime.ThreadSchedulers;
import io.manto.core.service.Services;
import io.manto.core.service.Share;
import io.manto.core.type.Values;
import io.manto.cql.function.Environment;
import io.manto.delivery.DeliveryContext;
import io.manto.gateway.QueryGateway;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Result;
import io.manto.gateway.security.AccessPolicy;
import io.manto.gateway.system.Topology;
import io.manto.ingest.source.KafkaSources;
import io.manto.ingest.source.SourceService;
import io.manto.log.CommandLog;
import io.manto.log.LogCatalog;
import io.manto.log.PackingCommandLog;
import io.manto.log.kafka.KafkaLogs;
import io.manto.log.kafka.KafkaSettings;
import io.manto.server.broker.EmbeddedBroker;
import io.manto.server.config.Ports;
import io.manto.storage.node.StorageNode;
import io.manto.storage.node.StorageSettings;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two ingest instances, on a log that is used as a cluster uses it, count the records of one topic. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SharedSourceIT {
    private static final int PARTITIONS = 4;
    private static final int KEYS = 8;
    private static final int RECORDS = 4000;

    private Engine engine;

    @Test
    void eachRecordCountsOnceWhileSharesAreSplitDoubledAndHandedOver(@TempDir Path directory) throws Exception {
        try (EmbeddedBroker broker = EmbeddedBroker.start(directory.resolve("kafka"), Ports.free(), false);
                Topics kafka = new Topics(broker.address());
                KafkaLogs logs = KafkaLogs.open(
                        new KafkaSettings(broker.address(), Map.of(), Optional.empty(), false),
                        OptionalInt.of(2),
                        Optional.empty());
                ThreadSchedulers schedulers = new ThreadSchedulers();
                LogCatalog catalog = LogCatalog.follow(logs.schema(), schedulers.create("schema"))) {
            Scheduler scheduler = schedulers.create("gateway");
            CommandLog log = new PackingCommandLog(logs, scheduler::nowMicros);
            var settings = new StorageSettings(directory.resolve("shards"), 1 << 20, false, true);
            StorageNode storage = new StorageNode(settings, logs, log, catalog, schedulers);
            storage.start().join();
            var context =
                    new DeliveryContext(logs.shardMap(), catalog, log, storage, schedulers, new SimpleMeterRegistry());
            try (KafkaSources sources = new KafkaSources(logs.settings(), storage);
                    SourceService first = SourceService.follow(context, logs.settings());
                    SourceService second = SourceService.follow(context, logs.settings())) {
                var services = new Services(storage, null, null, null, sources);
                engine = new QueryGateway(
                                new Backend(logs.shardMap(), catalog, log, services, scheduler),
                                Topology.alone(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)),
                                AccessPolicy.DEFAULT,
                                Environment.system())
                        .engine();
                share(kafka, first, second);
            } finally {
                storage.stop().join();
            }
        }
    }

    private void share(Topics kafka, SourceService first, SourceService second) throws InterruptedException {
        kafka.create("hits", PARTITIONS, Map.of());
        run("CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
        run("CREATE TABLE k.t (id int PRIMARY KEY, hits counter)");
        run("CREATE SOURCE s FROM TOPIC 'hits' INTO k.t");

        first.serve(new Share(0, 2));
        produce(kafka);
        awaitStatus("rows", RECORDS / 2);
        assertThat(numbers("SELECT lag FROM system_views.sources")).containsExactly(RECORDS / 2L);
        second.serve(new Share(1, 2));
        awaitStatus("lag", 0);

        first.serve(Share.ALL);
        second.serve(Share.ALL);
        produce(kafka);
        produce(kafka);
        awaitStatus("lag", 0);

        produce(kafka);
        first.serve(Share.NONE);
        produce(kafka);
        awaitStatus("lag", 0);

        assertThat(numbers("SELECT rows FROM system_views.sources")).containsExactly(5L * RECORDS);
        assertThat(numbers("SELECT hits FROM k.t")).hasSize(KEYS).containsOnly(5L * RECORDS / KEYS);
    }

    private static void produce(Topics kafka) {
        kafka.send(
                Map.of(),
                IntStream.range(0, RECORDS)
                        .mapToObj(i -> new ProducerRecord<String, String>(
                                "hits", i % PARTITIONS, null, "{\"id\": " + i % KEYS + ", \"hits\": 1}"))
                        .toList());
    }

    private void awaitStatus(String column, long value) throws InterruptedException {
        String query =
                "SELECT %1$s FROM system_views.sources WHERE %1$s = %2$d ALLOW FILTERING".formatted(column, value);
        while (numbers(query).isEmpty()) {
            Thread.sleep(50);
        }
    }

    private List<Long> numbers(String query) {
        return ((Result.Rows) run(query))
                .rows().stream().map(row -> Values.toLong(row[0])).toList();
    }

    private Result run(String cql) {
        return engine.execute(Caller.ANONYMOUS, engine.prepare(Caller.ANONYMOUS, cql), Options.of(List.of()))
                .join();
    }
}
