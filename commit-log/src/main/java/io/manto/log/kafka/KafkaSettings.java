package io.manto.log.kafka;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.CommonClientConfigs;

/**
 * How to reach the brokers, and what to ask of them.
 *
 * @param clientOptions for every client, such as those for TLS and SASL. They cannot override what safety needs
 * @param embeddedBroker the way into the broker, if it belongs to this process, which is then the log's only writer
 * @param fsync whether a broker must have a record on disk before it acknowledges it
 */
public record KafkaSettings(
        String servers, Map<String, String> clientOptions, Optional<Appender> embeddedBroker, boolean fsync) {
    public boolean embedded() {
        return embeddedBroker.isPresent();
    }

    /** The properties that any client of these brokers starts from, in a map that the caller may add to. */
    public Map<String, Object> clientProperties(String clientName) {
        Map<String, Object> properties = new HashMap<>();
        properties.put(CommonClientConfigs.CLIENT_ID_CONFIG, "manto-" + clientName);
        properties.put(CommonClientConfigs.RETRY_BACKOFF_MS_CONFIG, 20);
        properties.put(CommonClientConfigs.SEND_BUFFER_CONFIG, -1);
        properties.put(CommonClientConfigs.RECEIVE_BUFFER_CONFIG, -1);
        properties.put(CommonClientConfigs.METRIC_REPORTER_CLASSES_CONFIG, "");
        properties.put(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, false);
        properties.putAll(clientOptions);
        properties.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, servers);
        return properties;
    }

    /** The options may hold passwords, so they are left out. */
    @Override
    public String toString() {
        return servers;
    }
}
