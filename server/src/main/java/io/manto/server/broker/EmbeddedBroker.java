package io.manto.server.broker;

import io.manto.log.kafka.Appender;
import io.manto.server.config.Ports;
import io.manto.server.config.StartupException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import kafka.server.BrokerServer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.server.ReplicaManager;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.properties.MetaPropertiesEnsemble;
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
                BrokerBasics.format(directory, NODE_ID, Uuid.randomUuid());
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

    private static Map<String, String> properties(Path directory, String broker, String controller, boolean fsync) {
        Map<String, String> properties = new HashMap<>(BrokerBasics.PROPERTIES);
        properties.put("node.id", Integer.toString(NODE_ID));
        properties.put("log.dirs", directory.toString());
        properties.put("listeners", "PLAINTEXT://" + broker + ",CONTROLLER://" + controller);
        properties.put("controller.quorum.voters", NODE_ID + "@" + controller);
        properties.put("log.flush.interval.messages", Long.toString(fsync ? 1 : Long.MAX_VALUE));
        // Users' consumer groups and transactions need these topics, and there is one broker to hold them.
        properties.put("offsets.topic.replication.factor", "1");
        properties.put("transaction.state.log.replication.factor", "1");
        properties.put("transaction.state.log.min.isr", "1");
        return properties;
    }
}
