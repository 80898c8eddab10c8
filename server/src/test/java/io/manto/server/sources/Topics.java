package io.manto.server.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Futures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Kafka, as a user's own programs reach it. */
public final class Topics implements AutoCloseable {
    private final String address;
    private final Admin admin;

    public Topics(String address) {
        this.address = address;
        admin = Admin.create(Map.of("bootstrap.servers", address));
    }

    Admin admin() {
        return admin;
    }

    public void create(String topic, int partitions, Map<String, String> config) {
        Futures.getUnchecked(admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1).configs(config)))
                .all());
    }

    KafkaProducer<String, String> producer(Map<String, Object> options) {
        Map<String, Object> properties = new HashMap<>(options);
        properties.putAll(Map.of("bootstrap.servers", address, "retry.backoff.ms", 20));
        // A new partition may refuse a first batch and take the second, after which the first is out of sequence.
        properties.put("max.in.flight.requests.per.connection", 1);
        return new KafkaProducer<>(properties, new StringSerializer(), new StringSerializer());
    }

    /** Values with no key. */
    void send(String topic, String... values) {
        send(
                Map.of(),
                List.of(values).stream()
                        .map(value -> new ProducerRecord<String, String>(topic, value))
                        .toList());
    }

    public void send(Map<String, Object> options, List<ProducerRecord<String, String>> records) {
        try (var producer = producer(options)) {
            records.stream().map(producer::send).toList().forEach(Futures::getUnchecked);
        }
    }

    /** All that the topic's rejects hold now. */
    List<ConsumerRecord<String, String>> rejects(String topic) {
        TopicPartition partition = new TopicPartition(topic + ".rejected", 0);
        List<ConsumerRecord<String, String>> records = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(
                Map.<String, Object>of("bootstrap.servers", address, "fetch.max.wait.ms", 10),
                new StringDeserializer(),
                new StringDeserializer())) {
            consumer.assign(List.of(partition));
            consumer.seek(partition, 0);
            long end = consumer.endOffsets(List.of(partition)).get(partition);
            while (consumer.position(partition) < end) {
                consumer.poll(Duration.ofSeconds(1)).forEach(records::add);
            }
        }
        return records;
    }

    static String header(ConsumerRecord<?, ?> record, String name) {
        return new String(record.headers().lastHeader(name).value(), UTF_8);
    }

    @Override
    public void close() {
        admin.close();
    }
}
