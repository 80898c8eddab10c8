package io.manto.log.kafka;

import static java.util.stream.Collectors.toMap;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes and inspects Manto's topics. Every call blocks: it is for start-up. */
final class Topics {
    static final String COMMANDS = "manto.commands";
    static final String SCHEMA = "manto.schema";
    static final String LAYOUT = "manto.layout";
    static final String MEMBERSHIP = "manto.cluster";

    /** Those of every database. Only a cluster has a membership. */
    static final List<String> ALL = List.of(COMMANDS, SCHEMA, LAYOUT);

    private static final Logger LOG = LoggerFactory.getLogger(Topics.class);
    private static final int REPLICAS = 3;
    private static final String REPLICAS_OPTION = "replication.factor";
    private static final Duration RETRY_PAUSE = Duration.ofMillis(10);

    private final Admin admin;
    private final KafkaSettings settings;

    Topics(Admin admin, KafkaSettings settings) {
        this.admin = admin;
        this.settings = settings;
    }

    /** Those of the topics that do not exist. */
    List<String> missing(List<String> topics) {
        Set<String> existing = await(admin.listTopics().names());
        return topics.stream().filter(topic -> !existing.contains(topic)).toList();
    }

    /** With a number demanded, Kafka refuses while too few brokers are up, as when all start together. */
    private int replicasOfNewTopics() {
        String demanded = settings.clientOptions().get(REPLICAS_OPTION);
        return demanded == null
                ? Math.min(REPLICAS, await(admin.describeCluster().nodes()).size())
                : (Short) ConfigDef.parseType(REPLICAS_OPTION, demanded, ConfigDef.Type.SHORT);
    }

    void create(List<String> topics, int shards) {
        int replicas = replicasOfNewTopics();
        if (replicas < REPLICAS && !settings.embedded()) {
            LOG.warn("Kafka has only {} of the {} brokers that the log needs to outlive one", replicas, REPLICAS);
        }
        List<NewTopic> wanted = topics.stream()
                .map(topic -> new NewTopic(topic, topic.equals(COMMANDS) ? shards : 1, (short) replicas)
                        .configs(TopicRules.forNewTopic(topic, replicas, settings)))
                .toList();
        for (KafkaFuture<Void> created : admin.createTopics(wanted).values().values()) {
            try {
                await(created);
            } catch (MantoException e) {
                // Another process that starts at the same time may be ahead.
                if (!(Throwables.getRootCause(e) instanceof TopicExistsException)) {
                    throw e;
                }
            }
        }
    }

    Topic describe(String topic) {
        TopicDescription found = Objects.requireNonNull(
                onceKnown(() -> await(admin.describeTopics(List.of(topic)).allTopicNames()))
                        .get(topic));
        return new Topic(
                topic,
                new UUID(
                        found.topicId().getMostSignificantBits(),
                        found.topicId().getLeastSignificantBits()),
                found.partitions().size(),
                found.partitions().get(0).replicas().size());
    }

    /** Reports every setting that could lose a record. */
    void verify(List<Topic> topics) {
        List<String> violations = new ArrayList<>();
        for (Topic topic : topics) {
            violations.addAll(TopicRules.violations(topic.name(), topic.replicas(), settings, config(topic.name())));
        }
        if (!violations.isEmpty()) {
            throw new MantoException(ErrorCode.CONFIGURATION, String.join("\n", violations));
        }
    }

    private Map<String, String> config(String topic) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        return onceKnown(() -> await(admin.describeConfigs(List.of(resource)).all())).values().stream()
                .flatMap(config -> config.entries().stream())
                .filter(entry -> entry.value() != null)
                .collect(toMap(ConfigEntry::name, ConfigEntry::value));
    }

    /** Brokers and clients learn of a new topic a moment after it is made. */
    static <T> T onceKnown(Supplier<T> request) {
        long deadline =
                System.nanoTime() + Duration.ofMillis(Clients.TIMEOUT_MILLIS).toNanos();
        while (true) {
            try {
                return request.get();
            } catch (MantoException | RetriableException e) {
                boolean mayPass =
                        e instanceof RetriableException || Throwables.getRootCause(e) instanceof RetriableException;
                if (!mayPass || System.nanoTime() - deadline > 0) {
                    throw e;
                }
                Uninterruptibles.sleepUninterruptibly(RETRY_PAUSE);
            }
        }
    }

    static <T extends @Nullable Object> T await(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException e) {
            throw MantoException.from(e);
        }
    }

    private static <T extends @Nullable Object> T await(KafkaFuture<T> request) {
        return await(Clients.answer(request));
    }

    record Topic(String name, UUID id, int partitions, int replicas) {}
}
