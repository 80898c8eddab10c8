package io.manto.log.kafka;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/** Kafka's clients, with the settings on which the log's guarantees rest. */
public final class Clients {
    /** The largest command, and room for the headers around it. */
    static final int RECORD_BYTES = Limits.COMMAND_BYTES + (1 << 20);

    static final int TIMEOUT_MILLIS = (int) Limits.REQUEST_TIMEOUT_MILLIS;

    private Clients() {}

    public static Admin admin(KafkaSettings settings) {
        Map<String, Object> properties = settings.clientProperties("admin");
        properties.putIfAbsent(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        properties.putIfAbsent(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        return Admin.create(properties);
    }

    static Producer<byte[], byte[]> producer(KafkaSettings settings) {
        Map<String, Object> properties = settings.clientProperties("log");
        properties.put(ProducerConfig.ACKS_CONFIG, "all");
        properties.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
        properties.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, RECORD_BYTES);
        properties.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        properties.putIfAbsent(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS / 2);
        // Commands are packed before they get here, and their bytes are bounded there.
        properties.put(ProducerConfig.LINGER_MS_CONFIG, 0);
        properties.put(ProducerConfig.BUFFER_MEMORY_CONFIG, Long.MAX_VALUE / 2);
        properties.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, 64 << 10);
        // Event loops send, so a send must never wait: the topics' metadata is fetched at start and never dropped.
        properties.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, 0);
        properties.put(ProducerConfig.METADATA_MAX_IDLE_CONFIG, Long.MAX_VALUE / 2);
        return new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
    }

    static Consumer<byte[], byte[]> consumer(KafkaSettings settings, String name) {
        return consumer(settings, name, Map.of());
    }

    public static Consumer<byte[], byte[]> consumer(KafkaSettings settings, String name, Map<String, Object> extra) {
        return consumer(settings, name, extra, new ByteArrayDeserializer());
    }

    public static Consumer<byte[], byte[]> consumer(
            KafkaSettings settings, String name, Map<String, Object> extra, Deserializer<byte[]> keysAndValues) {
        Map<String, Object> properties = settings.clientProperties(name);
        properties.putAll(extra);
        // An offset that is gone must be an error, never a silent skip.
        properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
        properties.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        properties.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        properties.remove(ConsumerConfig.GROUP_ID_CONFIG);
        properties.putIfAbsent(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 4 << 20);
        return new KafkaConsumer<>(properties, keysAndValues, keysAndValues);
    }

    /** The admin client's answer, or UNAVAILABLE with Kafka's own exception as the cause. */
    @SuppressWarnings("FutureReturnValueIgnored") // Both outcomes are handed on.
    public static <T extends @Nullable Object> CompletableFuture<T> answer(KafkaFuture<T> request) {
        CompletableFuture<T> answer = new CompletableFuture<>();
        request.whenComplete((result, failure) -> {
            if (failure == null) {
                answer.complete(result);
            } else {
                // A future that combines several wraps their failure.
                Throwable cause =
                        failure instanceof CompletionException ? Objects.requireNonNull(failure.getCause()) : failure;
                answer.completeExceptionally(
                        new MantoException(ErrorCode.UNAVAILABLE, "Kafka: " + cause.getMessage(), cause));
            }
        });
        return answer;
    }
}
