package io.manto.server.instance;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.manto.cluster.membership.Role;
import io.manto.core.bulk.BulkService;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.gateway.backup.Backups;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.protocol.NativeServer;
import io.manto.log.kafka.KafkaLogs;
import io.manto.log.kafka.KafkaSettings;
import io.manto.server.broker.EmbeddedBroker;
import io.manto.server.config.Ports;
import io.manto.server.config.Settings;
import io.manto.server.config.StartupException;
import io.manto.server.instance.DataDirectory.Identity;
import io.manto.server.node.Node;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One running Manto, short of HTTP: its directory, its broker, its log, its roles and its CQL port. */
public final class Instance implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Instance.class);

    private final Settings settings;
    private final CompositeMeterRegistry metrics = new CompositeMeterRegistry();
    /** Each needs those that follow it, so they stop in this order. */
    private final Deque<AutoCloseable> parts;

    private final KafkaLogs logs;
    private final Node node;

    private Instance(Settings settings, Deque<AutoCloseable> parts) throws IOException {
        this.settings = settings;
        this.parts = parts;
        DataDirectory directory = own(DataDirectory.lock(settings.dataDirectory()));
        logs = openLogs(directory);
        node = own(Node.start(settings, directory.identity().orElseThrow().node(), logs, directory.shards(), metrics));
        if (settings.has(Role.GATEWAY)) {
            Settings.Network network = settings.network();
            SslContext tls = network.tls().isPresent() ? network.tls().get().serverContext() : null;
            own(NativeServer.start(node.engine(), new InetSocketAddress(network.listen(), network.cqlPort()), tls))
                    .announcePeersOf(node.topology());
        }
    }

    /**
     * Returns once queries can be answered or, in a cluster, once the process has joined it, however long Kafka takes.
     *
     * @throws StartupException after stopping whatever had started
     */
    public static Instance start(Settings settings) {
        checkVacant(settings);
        return settings.kafka().embedded() ? attempt(settings) : KafkaWait.until(() -> attempt(settings));
    }

    private static Instance attempt(Settings settings) {
        Deque<AutoCloseable> parts = new ArrayDeque<>();
        try {
            return new Instance(settings, parts);
        } catch (IOException e) {
            stop(parts);
            throw new StartupException(String.valueOf(e.getMessage()), e);
        } catch (RuntimeException e) {
            stop(parts);
            MantoException failure = MantoException.from(e);
            throw failure.code() == ErrorCode.INTERNAL ? e : new StartupException(failure.getMessage(), e);
        }
    }

    public Settings settings() {
        return settings;
    }

    public KafkaLogs logs() {
        return logs;
    }

    public Backups backups() {
        return node.backups();
    }

    public BulkService bulk() {
        return node.bulk();
    }

    public Engine engine() {
        return node.engine();
    }

    /** Why the process is not ready for work. Empty if it is. */
    public List<String> troubles() {
        return node.troubles();
    }

    public void publishMetricsTo(MeterRegistry registry) {
        metrics.add(registry);
    }

    @Override
    public synchronized void close() {
        stop(parts);
    }

    private static void checkVacant(Settings settings) {
        Settings.Network network = settings.network();
        List<String> problems = new ArrayList<>();
        DataDirectory.problem(settings.dataDirectory()).ifPresent(problems::add);
        if (settings.has(Role.GATEWAY)) {
            Ports.problem("--cql-port", network.listen(), network.cqlPort()).ifPresent(problems::add);
        }
        if (settings.servesPeers()) {
            Ports.problem("--cluster-port", network.listen(), settings.peering().port())
                    .ifPresent(problems::add);
        }
        Ports.problem("--http-port", network.listen(), network.httpPort()).ifPresent(problems::add);
        if (settings.kafka().embedded()) {
            Ports.problem(
                            "--kafka-port",
                            InetAddress.getLoopbackAddress(),
                            settings.kafka().embeddedPort())
                    .ifPresent(problems::add);
        }
        StartupException.throwIfAny(problems);
    }

    private KafkaLogs openLogs(DataDirectory directory) {
        Settings.Kafka kafka = settings.kafka();
        Optional<Identity> known = directory.identity();
        known.ifPresent(log -> checkSameKafka(log, directory));
        KafkaLogs opened = own(KafkaLogs.open(reachKafka(directory), settings.shards(), known.map(Identity::log)));
        if (known.isEmpty()) {
            directory.remember(new Identity(opened.id(), kafka.embedded(), UUID.randomUUID()));
        }
        return opened;
    }

    private KafkaSettings reachKafka(DataDirectory directory) {
        Settings.Kafka kafka = settings.kafka();
        if (kafka.servers().isPresent()) {
            return new KafkaSettings(kafka.servers().get(), kafka.clientOptions(), Optional.empty(), kafka.fsync());
        }
        EmbeddedBroker broker = own(EmbeddedBroker.start(directory.broker(), kafka.embeddedPort(), kafka.fsync()));
        return new KafkaSettings(
                broker.address(), kafka.clientOptions(), Optional.of(broker.newAppender()), kafka.fsync());
    }

    /** Before a broker starts, since it would make a new, empty log. */
    private void checkSameKafka(Identity known, DataDirectory directory) {
        String belongs = "The data directory " + settings.dataDirectory() + " belongs to a log ";
        if (known.embedded() != settings.kafka().embedded()) {
            throw new StartupException(belongs
                    + (known.embedded()
                            ? "in its own embedded broker: leave out --kafka"
                            : "in an external Kafka: name its brokers with --kafka"));
        }
        if (known.embedded() && !EmbeddedBroker.isFormatted(directory.broker())) {
            throw new StartupException(belongs + "that is missing from " + directory.broker());
        }
    }

    @CanIgnoreReturnValue
    private <T extends AutoCloseable> T own(T part) {
        parts.push(part);
        return part;
    }

    private static void stop(Deque<AutoCloseable> parts) {
        while (!parts.isEmpty()) {
            AutoCloseable part = parts.pop();
            try {
                part.close();
            } catch (Exception e) {
                LOG.warn("{} did not stop cleanly", part.getClass().getSimpleName(), e);
            }
        }
    }
}
