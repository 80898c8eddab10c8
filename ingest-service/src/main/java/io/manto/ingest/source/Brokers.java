package io.manto.ingest.source;

import static io.manto.log.kafka.Clients.answer;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.stream.Collectors.toMap;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.log.kafka.Clients;
import io.manto.log.kafka.KafkaSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Makes and inspects users' topics. It connects when it is first used. Any thread may call it, and no call blocks. */
final class Brokers implements AutoCloseable {
    private static final int REPLICAS = 3;

    private final KafkaSettings settings;
    private @Nullable Admin admin;

    /** The id differs if the topic is deleted and made again. */
    record Topic(String name, String id, int partitions) {}

    /** The offsets that a partition holds. It ends before the first transaction that is still open. */
    record Bounds(long start, long end) {}

    Brokers(KafkaSettings settings) {
        this.settings = settings;
    }

    KafkaSettings settings() {
        return settings;
    }

    CompletableFuture<Topic> describe(String topic) {
        return find(topic)
                .thenApply(found ->
                        found.orElseThrow(() -> ErrorCode.UNAVAILABLE.exception("The topic %s does not exist", topic)));
    }

    /** By partition. */
    CompletableFuture<List<Bounds>> bounds(Topic topic) {
        return offsets(topic, OffsetSpec.earliest())
                .thenCombine(
                        offsets(topic, OffsetSpec.latest()),
                        (starts, ends) -> IntStream.range(0, topic.partitions())
                                .mapToObj(partition -> new Bounds(starts.get(partition), ends.get(partition)))
                                .toList());
    }

    /** It looks before it asks, so that a login which may not create topics can use those that exist. */
    CompletableFuture<@Nullable Void> createIfMissing(String topic, Map<String, String> config) {
        return find(topic).thenCompose(found -> found.isPresent() ? Futures.done() : create(topic, config));
    }

    @Override
    public synchronized void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }

    private CompletableFuture<Optional<Topic>> find(String topic) {
        return answer(admin().describeTopics(List.of(topic)).allTopicNames())
                .thenApply(found -> found.values().stream()
                        .findFirst()
                        .map(description -> new Topic(
                                topic,
                                description.topicId().toString(),
                                description.partitions().size())))
                .exceptionallyCompose(failure -> failedWith(UnknownTopicOrPartitionException.class, failure)
                        ? completedFuture(Optional.empty())
                        : failedFuture(failure));
    }

    private CompletableFuture<@Nullable Void> create(String topic, Map<String, String> config) {
        return answer(admin().describeCluster().nodes())
                .thenApply(nodes -> Optional.of((short) Math.min(REPLICAS, nodes.size())))
                .thenApply(replicas -> new NewTopic(topic, Optional.empty(), replicas).configs(config))
                .thenCompose(
                        wanted -> answer(admin().createTopics(List.of(wanted)).all()))
                .exceptionallyCompose(failure ->
                        failedWith(TopicExistsException.class, failure) ? Futures.done() : failedFuture(failure));
    }

    private CompletableFuture<List<Long>> offsets(Topic topic, OffsetSpec which) {
        List<TopicPartition> partitions = IntStream.range(0, topic.partitions())
                .mapToObj(number -> new TopicPartition(topic.name(), number))
                .toList();
        var offsets = admin().listOffsets(
                        partitions.stream().collect(toMap(partition -> partition, partition -> which)),
                        new ListOffsetsOptions(IsolationLevel.READ_COMMITTED));
        return Futures.all(partitions.stream()
                .map(partition -> answer(offsets.partitionResult(partition)).thenApply(found -> found.offset()))
                .toList());
    }

    private static boolean failedWith(Class<?> expected, Throwable failure) {
        return expected.isInstance(MantoException.from(failure).getCause());
    }

    private synchronized Admin admin() {
        if (admin == null) {
            admin = Clients.admin(settings);
        }
        return admin;
    }
}
