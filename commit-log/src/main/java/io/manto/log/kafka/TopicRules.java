package io.manto.log.kafka;

import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.FLUSH_MESSAGES_INTERVAL_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.INDEX_INTERVAL_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.SEGMENT_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.SEGMENT_INDEX_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.SEGMENT_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The topic settings that keep a log whole: set when a topic is made, and checked at every start. */
final class TopicRules {
    private TopicRules() {}

    static Map<String, String> forNewTopic(String topic, int replicas, KafkaSettings settings) {
        Map<String, String> config = new HashMap<>();
        rules(topic, replicas, settings).forEach(rule -> config.put(rule.name(), rule.value()));
        if (settings.embedded() && topic.equals(Topics.COMMANDS)) {
            // The embedded broker's own setting decides, so that it can differ from one start to the next.
            config.remove(FLUSH_MESSAGES_INTERVAL_CONFIG);
        }
        // Trimming frees whole segments, and never the newest.
        config.put(SEGMENT_BYTES_CONFIG, Integer.toString(64 << 20));
        if (topic.equals(Topics.COMMANDS)) {
            config.put(SEGMENT_MS_CONFIG, Long.toString(settings.embedded() ? 20_000 : 3_600_000));
        }
        // A sync also writes the indexes if they have changed. Sparse ones seldom have, but slow each fetch down.
        config.put(INDEX_INTERVAL_BYTES_CONFIG, Integer.toString(settings.embedded() ? 1 << 20 : 32 << 10));
        config.put(SEGMENT_INDEX_BYTES_CONFIG, Integer.toString(64 << 10));
        return config;
    }

    static List<String> violations(String topic, int replicas, KafkaSettings settings, Map<String, String> actual) {
        List<String> violations = new ArrayList<>();
        for (Rule rule : rules(topic, replicas, settings)) {
            String value = actual.get(rule.name());
            if (value == null || !rule.accepts().test(value)) {
                violations.add("The topic %s has %s=%s, so %s. Set it to %s"
                        .formatted(topic, rule.name(), value, rule.danger(), rule.value()));
            }
        }
        return violations;
    }

    private static List<Rule> rules(String topic, int replicas, KafkaSettings settings) {
        List<Rule> rules = new ArrayList<>(List.of(
                exactly(RETENTION_MS_CONFIG, "-1", "Kafka would delete records that Manto needs"),
                exactly(RETENTION_BYTES_CONFIG, "-1", "Kafka would delete records that Manto needs"),
                exactly(CLEANUP_POLICY_CONFIG, "delete", "Kafka would compact the log"),
                exactly(MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime", "one writer's bad clock could expire data"),
                exactly(UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG, "false", "a new leader could lack acknowledged writes"),
                atLeast(MIN_IN_SYNC_REPLICAS_CONFIG, Math.min(2, replicas), "one broker could take writes with it"),
                atLeast(MAX_MESSAGE_BYTES_CONFIG, Clients.RECORD_BYTES, "large writes would fail")));
        if (settings.fsync() || !topic.equals(Topics.COMMANDS)) {
            rules.add(exactly(
                    FLUSH_MESSAGES_INTERVAL_CONFIG,
                    "1",
                    "a power cut could lose acknowledged writes"
                            + (topic.equals(Topics.COMMANDS) ? " (which only --fsync false allows)" : "")));
        }
        return rules;
    }

    private static Rule exactly(String name, String value, String danger) {
        return new Rule(name, value, value::equals, danger);
    }

    private static Rule atLeast(String name, int least, String danger) {
        return new Rule(name, Integer.toString(least), value -> Long.parseLong(value) >= least, danger);
    }

    private record Rule(String name, String value, Predicate<String> accepts, String danger) {}
}
