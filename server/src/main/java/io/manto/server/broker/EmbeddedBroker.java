package io.manto.server.broker;

import static java.util.Map.entry;

import io.manto.log.kafka.Appender;
import io.manto.server.config.Ports;
import io.manto.server.config.StartupException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import kafka.server.BrokerServer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.server.ReplicaManager;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.properties.MetaPropertiesEnsemble;
import org.apache.kafka.metadata.storage.Formatter;
import scala.Option;

/** A real Kafka broker that is its own controller, on loopback. Only this package uses the broker's internal APIs. */
public final class EmbeddedBroker implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final int NODE_ID = 1;

    private final KafkaRaftServer server;
    private final ReplicaManager replicas;
    private final String address;

    private EmbeddedBroker(KafkaRaftServer server, String address) throws ReflectiveOperationException {
        this.server = server;
        this.replicas = brokerOf(server).replicaManager();
        this.address = address;
    }

    /** Whether a broker has ever run in the directory. */
    public static boolean isFormatted(Path directory) {
        return Files.exists(directory.resolve(MetaPropertiesEnsemble.META_PROPERTIES_NAME));
    }

    /** Returns once the broker takes requests. With {@code fsync}, it syncs each append before it answers. */
    public static EmbeddedBroker start(Path directory, int port, boolean fsync) {
        try {
            if (!isFormatted(directory)) {
                format(directory);
            }
            String address = HOST + ":" + port;
            String controller = HOST + ":" + Ports.free();
            KafkaConfig config = new KafkaConfig(properties(directory, address, controller, fsync), false);
            KafkaRaftServer server = new KafkaRaftServer(config, Time.SYSTEM);
            server.startup();
            return new EmbeddedBroker(server, address);
        } catch (Exception e) {
            throw new StartupException("The embedded Kafka broker cannot start in " + directory + ": " + e, e);
        }
    }

    /** As HOST:PORT. */
    public String address() {
        return address;
    }

    /** A way in that skips the network. The caller closes it before the broker. */
    public Appender newAppender() {
        return new DirectAppender(replicas);
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }

    /** Kafka has no accessor for it. Its version is pinned, and every test of the server passes through here. */
    private static BrokerServer brokerOf(KafkaRaftServer server) throws ReflectiveOperationException {
        Field broker = KafkaRaftServer.class.getDeclaredField("broker");
        broker.setAccessible(true);
        return (BrokerServer) ((Option<?>) broker.get(server)).get();
    }

    private static void format(Path directory) throws Exception {
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
                .setNodeId(NODE_ID)
                .setClusterId(Uuid.randomUuid().toString())
                .addDirectory(directory.toString())
                .setMetadataLogDirectory(directory.toString())
                .setControllerListenerName("CONTROLLER")
                .run();
    }

    private static Map<String, String> properties(Path directory, String broker, String controller, boolean fsync) {
        return Map.ofEntries(
                entry("process.roles", "broker,controller"),
                entry("node.id", Integer.toString(NODE_ID)),
                entry("log.dirs", directory.toString()),
                entry("listeners", "PLAINTEXT://" + broker + ",CONTROLLER://" + controller),
                entry("controller.listener.names", "CONTROLLER"),
                entry("controller.quorum.voters", NODE_ID + "@" + controller),
                entry("log.flush.interval.messages", Long.toString(fsync ? 1 : Long.MAX_VALUE)),
                // Give trimmed segments back to the disk soon.
                entry("log.retention.check.interval.ms", "10000"),
                entry("log.segment.delete.delay.ms", "1000"),
                // Producers and Kafka Connect expect it. Manto's own clients never ask for it, and check topics' ids.
                entry("auto.create.topics.enable", "true"),
                // Users' consumer groups and transactions need these topics, and there is one broker to hold them.
                entry("offsets.topic.replication.factor", "1"),
                entry("offsets.topic.num.partitions", "1"),
                entry("transaction.state.log.replication.factor", "1"),
                entry("transaction.state.log.min.isr", "1"),
                entry("transaction.state.log.num.partitions", "1"),
                entry("group.initial.rebalance.delay.ms", "0"),
                // After a crash the controller turns the broker away until its old session has run out.
                entry("broker.session.timeout.ms", "3000"),
                entry("broker.heartbeat.interval.ms", "250"),
                // A lone controller has nobody to reassure or to wait for.
                entry("metadata.max.idle.interval.ms", "0"),
                entry("controller.quorum.append.linger.ms", "0"),
                // The database needs the memory and the cores more than an idle broker does.
                entry("log.cleaner.dedupe.buffer.size", Integer.toString(2 << 20)),
                entry("num.network.threads", "2"),
                entry("num.io.threads", "4"),
                entry("background.threads", "2"),
                entry("socket.send.buffer.bytes", "-1"),
                entry("socket.receive.buffer.bytes", "-1"));
    }
}
