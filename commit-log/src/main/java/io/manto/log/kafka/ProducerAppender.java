package io.manto.log.kafka;

import io.manto.log.LogRecord;
import java.time.Duration;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Appends through Kafka's producer, whose thread acknowledges. */
final class ProducerAppender implements Appender {
    private final Producer<byte[], byte[]> producer;

    ProducerAppender(KafkaSettings settings) {
        producer = Clients.producer(settings);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
    public void append(
            TopicPartition partition, byte[] payload, Consumer<LogRecord> onStored, Consumer<Exception> onFailure) {
        try {
            producer.send(
                    new ProducerRecord<>(partition.topic(), partition.partition(), null, payload),
                    (stored, failure) -> {
                        if (failure != null) {
                            onFailure.accept(failure);
                        } else if (stored.hasOffset()) {
                            onStored.accept(new LogRecord(stored.offset(), stored.timestamp(), payload));
                        } else {
                            onFailure.accept(new KafkaException("The broker gave no offset"));
                        }
                    });
        } catch (KafkaException | IllegalStateException e) {
            onFailure.accept(e);
        }
    }

    @Override
    public void prepare(String topic) {
        Topics.onceKnown(() -> producer.partitionsFor(topic));
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(1));
    }
}
