package io.manto.server.broker;

import io.manto.server.config.StartupException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;

/** One of a local cluster's three Kafka brokers, which has a process to itself. */
public final class ReplicatedBroker {
    /** The brokers of a cluster must agree on it. Manto knows its log by the topic's id, so clusters may share it. */
    private static final Uuid CLUSTER_ID = Uuid.fromString("bWFudG8tbG9jYWwtMDAwMQ");

    private ReplicatedBroker() {}

    /**
     * Returns once the broker takes requests, which needs a second one. It stops with the process.
     *
     * @param placement its id, listeners and voters, in Kafka's own properties
     */
    public static void start(Path directory, Map<String, String> placement) {
        Map<String, String> properties = new HashMap<>(BrokerBasics.PROPERTIES);
        properties.put("log.dirs", directory.toString());
        properties.put("default.replication.factor", "3");
        properties.put("min.insync.replicas", "2");
        properties.put("replica.lag.time.max.ms", "4000");
        // The three stop together, so there is no controller left to hand leadership to.
        properties.put("controlled.shutdown.enable", "false");
        // A broker that has lost its controller must find the next one before its session there runs out.
        properties.put("controller.quorum.request.timeout.ms", "1000");
        properties.putAll(placement);
        try {
            KafkaConfig config = new KafkaConfig(properties, false);
            if (!EmbeddedBroker.isFormatted(directory)) {
                BrokerBasics.format(directory, config.nodeId(), CLUSTER_ID);
            }
            KafkaRaftServer server = new KafkaRaftServer(config, Time.SYSTEM);
            server.startup();
            Runtime.getRuntime().addShutdownHook(new Thread(server::shutdown, "broker-stop"));
        } catch (Exception e) {
            throw new StartupException("The Kafka broker cannot start in " + directory + ": " + e, e);
        }
    }
}
