package io.manto.ingest.source;

import static io.manto.ingest.source.Blocking.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.schema.Source;
import io.manto.ingest.source.Brokers.Bounds;
import io.manto.ingest.source.Brokers.Topic;
import io.manto.ingest.source.inflate.BoundedConsumer;
import io.manto.ingest.source.inflate.StandIn;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Copies bad records to the first partition of {@code <topic>.rejected}, unless an earlier session has. */
final class Rejects implements AutoCloseable {
    /** Far above what a table takes, so that a record which is rejected for its size still fits. */
    private static final int RECORD_BYTES = 64 << 20;

    private static final String ID_HEADER = "manto.id";

    private final Assignment assignment;
    private final Topic origin;
    private final TopicPartition target;
    private final Set<String> alreadyThere = new HashSet<>();
    private final List<Sent> unconfirmed = new ArrayList<>();
    private @Nullable Producer<byte[], byte[]> producer;
    private long end;

    record Reject(ConsumerRecord<byte[], byte[]> record, String cause) {}

    private record Sent(Reject reject, Future<RecordMetadata> receipt) {}

    /** Looks up which rejects of the positions' unsettled claims are in the topic. */
    Rejects(Assignment assignment, Topic origin, Map<Integer, Position> positions) {
        this.assignment = assignment;
        this.origin = origin;
        target = new TopicPartition(topicOf(assignment.source()), 0);
        Brokers brokers = assignment.brokers();
        Bounds bounds = await(brokers.describe(target.topic()).thenCompose(brokers::bounds))
                .get(target.partition());
        end = bounds.end();
        positions.values().stream()
                .filter(position -> position.next() < position.claim().end())
                .mapToLong(position -> position.claim().rejectsOffset())
                .min()
                .ifPresent(offset -> scan(offset > end ? bounds.start() : Math.max(offset, bounds.start())));
    }

    static CompletableFuture<@Nullable Void> createTopic(Brokers brokers, Source source) {
        return brokers.createIfMissing(
                topicOf(source), Map.of(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, Integer.toString(RECORD_BYTES)));
    }

    /** Whatever is sent from now on gets this offset or a later one. */
    long end() {
        return end;
    }

    void send(Reject reject) {
        ConsumerRecord<byte[], byte[]> record = reject.record();
        if (!alreadyThere.remove(idOf(record))) {
            var copy = new ProducerRecord<>(
                    target.topic(), target.partition(), record.key(), record.value(), record.headers());
            Future<RecordMetadata> receipt = produce(copy, reject);
            unconfirmed.add(new Sent(reject, receipt));
            if (receipt.isDone()) {
                // It may have waited in vain for the topic, and so would all the others.
                flush();
            }
        }
    }

    /** Returns once the topic has all that was sent. */
    void flush() {
        try {
            unconfirmed.forEach(sent -> end = confirm(sent).offset() + 1);
            unconfirmed.clear();
        } catch (KafkaException e) {
            throw new MantoException(
                    ErrorCode.UNAVAILABLE, "Cannot write to " + target.topic() + ": " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        Producer<byte[], byte[]> open = producer;
        if (open != null) {
            // A send that lands after the next session has looked would be repeated.
            Blocking.uninterrupted(() -> open.close(Duration.ofSeconds(5)));
        }
    }

    private static String topicOf(Source source) {
        return source.topic() + ".rejected";
    }

    private RecordMetadata confirm(Sent sent) {
        try {
            return await(sent.receipt());
        } catch (RecordTooLargeException e) {
            var pointer = new ProducerRecord<byte[], byte[]>(target.topic(), target.partition(), null, null);
            addHeader(pointer, StandIn.HEADER, "The record is too large for this topic");
            return await(produce(pointer, sent.reject()));
        }
    }

    private Future<RecordMetadata> produce(ProducerRecord<byte[], byte[]> copy, Reject reject) {
        addHeader(copy, "manto.error", reject.cause());
        addHeader(copy, "manto.source", assignment.name());
        addHeader(copy, "manto.partition", Integer.toString(reject.record().partition()));
        addHeader(copy, "manto.offset", Long.toString(reject.record().offset()));
        addHeader(copy, ID_HEADER, idOf(reject.record()));
        return producer().send(copy);
    }

    private static void addHeader(ProducerRecord<byte[], byte[]> record, String name, String value) {
        record.headers().add(name, value.getBytes(UTF_8));
    }

    private String idOf(ConsumerRecord<?, ?> record) {
        return assignment.stream(origin, record.partition()) + '/' + record.offset();
    }

    private void scan(long offset) {
        Instant deadline = Instant.now().plusSeconds(Blocking.PATIENCE_SECONDS);
        BoundedConsumer bounded = new BoundedConsumer(
                assignment.brokers().settings(),
                "rejects-" + assignment.name(),
                Map.of(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 16));
        Consumer<byte[], byte[]> consumer = bounded.kafka();
        try {
            consumer.assign(List.of(target));
            consumer.seek(target, offset);
            while (consumer.position(target) < end) {
                if (Instant.now().isAfter(deadline)) {
                    throw ErrorCode.UNAVAILABLE.exception("Cannot read %s to its end", target.topic());
                }
                bounded.poll(Duration.ofSeconds(1)).forEach(this::note);
            }
        } finally {
            Fetcher.close(consumer);
        }
    }

    private void note(ConsumerRecord<byte[], byte[]> record) {
        Header id = record.headers().lastHeader(ID_HEADER);
        if (id != null && id.value() != null) {
            alreadyThere.add(new String(id.value(), UTF_8));
        }
    }

    private Producer<byte[], byte[]> producer() {
        if (producer == null) {
            Map<String, Object> properties =
                    assignment.brokers().settings().clientProperties("rejects-" + assignment.name());
            properties.put(ProducerConfig.ACKS_CONFIG, "all");
            properties.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
            properties.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, RECORD_BYTES);
            properties.put(ProducerConfig.BUFFER_MEMORY_CONFIG, RECORD_BYTES);
            properties.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, 10_000);
            properties.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 10_000);
            properties.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 30_000);
            producer = new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
        }
        return producer;
    }
}
