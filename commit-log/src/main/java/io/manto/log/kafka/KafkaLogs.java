package io.manto.log.kafka;

import static io.manto.log.kafka.Topics.await;

import com.google.common.base.Throwables;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.key.ShardMap;
import io.manto.log.Logs;
import io.manto.log.RecordLog;
import io.manto.log.kafka.KafkaRecordLog.Connection;
import io.manto.log.kafka.Topics.Topic;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** The logs of one database in Kafka, checked before anything is written to them. */
public final class KafkaLogs implements Logs, AutoCloseable {
    /** Every partition costs an append, so there are few unless there are machines to spread them over. */
    private static final int EMBEDDED_SHARDS = 2;

    private static final int CLUSTER_SHARDS = 16;
    /** For all the tails together. */
    private static final long TAIL_BYTES = 64 << 20;

    private final Connection kafka;
    private final Layout layout;
    private final List<RecordLog> shards;
    private final RecordLog schema;

    private KafkaLogs(Connection kafka, Layout layout, Topic commands, Topic schema) {
        this.kafka = kafka;
        this.layout = layout;
        this.shards = partitions(kafka, commands);
        this.schema = partitions(kafka, schema).get(0);
    }

    /**
     * Opens the database's topics, making them if it is new. This blocks.
     *
     * @param shards the count that the user asked for, if any
     * @param knownId the {@link #id} of the log that this process has used before. No other is opened or made
     * @throws MantoException with a message for the user, if Kafka is unreachable, or the log is unsafe or another's
     */
    public static KafkaLogs open(KafkaSettings settings, OptionalInt shards, Optional<UUID> knownId) {
        Connection kafka = connect(settings);
        try {
            return open(kafka, shards, knownId);
        } catch (MantoException | KafkaException e) {
            disconnect(kafka);
            boolean refused = e instanceof MantoException known && known.code() == ErrorCode.CONFIGURATION;
            throw refused ? e : unusable(settings, e);
        }
    }

    /** Like {@link #open}, for a tool that must not make a database where there is none. */
    public static KafkaLogs openExisting(KafkaSettings settings) {
        try (Admin admin = Clients.admin(settings)) {
            if (!new Topics(admin, settings).missing(Topics.ALL).isEmpty()) {
                throw new KafkaException("it holds no Manto database");
            }
        } catch (MantoException | KafkaException e) {
            throw unusable(settings, e);
        }
        return open(settings, OptionalInt.empty(), Optional.empty());
    }

    /** The log of a cluster's members, which is made if it is missing. This blocks. */
    public RecordLog openMembership() {
        Topics topics = new Topics(kafka.admin(), kafka.settings());
        List<String> missing = topics.missing(List.of(Topics.MEMBERSHIP));
        if (!missing.isEmpty()) {
            topics.create(missing, 1);
        }
        Topic topic = topics.describe(Topics.MEMBERSHIP);
        topics.verify(List.of(topic));
        kafka.appender().prepare(topic.name());
        return partitions(kafka, topic).get(0);
    }

    /** Names this database, and differs if its topics are ever made anew. */
    public UUID id() {
        return layout.commandsTopicId();
    }

    /** For other clients of the same brokers. */
    public KafkaSettings settings() {
        return kafka.settings();
    }

    @Override
    public ShardMap shardMap() {
        return layout.shardMap();
    }

    @Override
    public RecordLog shard(int shard) {
        return shards.get(shard);
    }

    @Override
    public RecordLog schema() {
        return schema;
    }

    /** Appends that are in flight get a moment to finish. Readers are closed by those who opened them. */
    @Override
    public void close() {
        disconnect(kafka);
    }

    private static KafkaLogs open(Connection kafka, OptionalInt shards, Optional<UUID> knownId) {
        KafkaSettings settings = kafka.settings();
        Topics topics = new Topics(kafka.admin(), settings);
        List<String> missing = topics.missing(Topics.ALL);
        if (!missing.isEmpty()) {
            if (knownId.isPresent()) {
                throw foreign(settings, "it lacks " + String.join(" and ", missing));
            }
            topics.create(missing, shards.orElse(settings.embedded() ? EMBEDDED_SHARDS : CLUSTER_SHARDS));
        }
        Topic commands = topics.describe(Topics.COMMANDS);
        Topic schema = topics.describe(Topics.SCHEMA);
        Topic layouts = topics.describe(Topics.LAYOUT);
        if (knownId.isPresent() && !knownId.get().equals(commands.id())) {
            throw foreign(settings, "its id is " + commands.id() + ", not " + knownId.get());
        }
        topics.verify(List.of(commands, schema, layouts));
        Topics.ALL.forEach(kafka.appender()::prepare);

        Layout layout = decideLayout(kafka, layouts, commands, schema);
        check(layout, settings, commands, schema);
        if (shards.isPresent() && shards.getAsInt() != commands.partitions()) {
            throw ErrorCode.CONFIGURATION.exception(
                    "This database has %d shards, not %d: the count is fixed when it is made",
                    commands.partitions(), shards.getAsInt());
        }
        return new KafkaLogs(kafka, layout, commands, schema);
    }

    private static Layout decideLayout(Connection kafka, Topic layouts, Topic commands, Topic schema) {
        RecordLog log = partitions(kafka, layouts).get(0);
        // In this order, since a process that got here first writes its layout before any schema.
        boolean used = end(kafka, new TopicPartition(schema.name(), 0)) > 0;
        if (end(kafka, new TopicPartition(layouts.name(), 0)) == 0) {
            if (used) {
                throw ErrorCode.CONFIGURATION.exception("The topic %s has lost its record", layouts.name());
            }
            ShardMap shardMap = ShardMap.even(commands.partitions());
            await(log.append(
                    new Layout(commands.id(), schema.id(), kafka.settings().embedded(), shardMap).encode()));
        }
        try (RecordLog.Reader reader = log.read(0)) {
            return Layout.decode(await(reader.next()).get(0).payload());
        }
    }

    private static void check(Layout layout, KafkaSettings settings, Topic commands, Topic schema) {
        if (layout.embedded() && !settings.embedded()) {
            throw ErrorCode.CONFIGURATION.exception(
                    "Kafka at %s is embedded in another Manto process, and no other may join it", settings.servers());
        }
        if (!layout.commandsTopicId().equals(commands.id())
                || !layout.schemaTopicId().equals(schema.id())) {
            throw ErrorCode.CONFIGURATION.exception(
                    "The topic %s or %s was deleted and made again, and its records are gone",
                    commands.name(), schema.name());
        }
        if (layout.shardMap().count() != commands.partitions()) {
            throw ErrorCode.CONFIGURATION.exception(
                    "The topic %s has %d partitions, but the database has %d shards",
                    commands.name(), commands.partitions(), layout.shardMap().count());
        }
    }

    private static List<RecordLog> partitions(Connection kafka, Topic topic) {
        return IntStream.range(0, topic.partitions())
                .mapToObj(number -> partition(kafka, topic, new TopicPartition(topic.name(), number)))
                .toList();
    }

    private static RecordLog partition(Connection kafka, Topic topic, TopicPartition partition) {
        Tail tail =
                kafka.settings().embedded() ? new Tail(end(kafka, partition), TAIL_BYTES / topic.partitions()) : null;
        return new KafkaRecordLog(kafka, partition, topic.id(), tail);
    }

    private static long end(Connection kafka, TopicPartition partition) {
        return Topics.onceKnown(() -> await(KafkaRecordLog.offset(kafka.admin(), partition, OffsetSpec.latest())));
    }

    private static Connection connect(KafkaSettings settings) {
        try {
            Admin admin = Clients.admin(settings);
            try {
                return new Connection(
                        settings, admin, settings.embeddedBroker().orElseGet(() -> new ProducerAppender(settings)));
            } catch (KafkaException e) {
                admin.close(Duration.ZERO);
                throw e;
            }
        } catch (KafkaException e) {
            throw unusable(settings, e);
        }
    }

    private static void disconnect(Connection kafka) {
        kafka.appender().close();
        kafka.admin().close(Duration.ZERO);
    }

    private static MantoException unusable(KafkaSettings settings, RuntimeException failure) {
        Throwable cause = Throwables.getRootCause(failure);
        String reason = cause instanceof TimeoutException
                ? "no answer in " + Clients.TIMEOUT_MILLIS / 1000 + " seconds"
                : cause.getMessage();
        return new MantoException(
                ErrorCode.UNAVAILABLE, "Cannot use Kafka at " + settings.servers() + ": " + reason, failure);
    }

    private static MantoException foreign(KafkaSettings settings, String difference) {
        return ErrorCode.CONFIGURATION.exception(
                "The log in Kafka at %s is not the one that this data directory belongs to: %s",
                settings.servers(), difference);
    }
}
