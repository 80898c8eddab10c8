package io.manto.ingest.source;

import io.manto.ingest.source.Brokers.Topic;
import io.manto.ingest.source.inflate.BoundedConsumer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;

/** Reads some partitions of a topic through one consumer, a bounded round at a time. */
final class Fetcher implements AutoCloseable {
    /** A round ends with the poll that takes it past this. */
    private static final int ROUND_BYTES = 2 << 20;
    /** About what a record holds in memory besides its key and value, once it is decoded. */
    private static final int OVERHEAD_BYTES = 128;
    /** Few, since a fetch is bounded only while it is compressed. */
    private static final int POLL_RECORDS = 64;

    private static final Map<String, Object> PROPERTIES = Map.of(
            ConsumerConfig.ISOLATION_LEVEL_CONFIG,
            "read_committed",
            ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
            POLL_RECORDS,
            ConsumerConfig.FETCH_MAX_BYTES_CONFIG,
            2 * ROUND_BYTES);

    private final String topic;
    private final BoundedConsumer bounded;
    private final Consumer<byte[], byte[]> consumer;
    private final Map<Integer, Long> offsets = new HashMap<>();

    Fetcher(Assignment assignment, Topic topic, Map<Integer, Position> positions) {
        this.topic = topic.name();
        bounded = new BoundedConsumer(assignment.brokers().settings(), "source-" + assignment.name(), PROPERTIES);
        consumer = bounded.kafka();
        consumer.assign(positions.keySet().stream().map(this::partition).toList());
        positions.forEach((partition, position) -> resumeAt(partition, position.next()));
    }

    /** What has arrived, waiting only while nothing has. It throws if an offset is no longer in the topic. */
    List<Slice> fetch(Duration wait) {
        if (offsets.isEmpty()) {
            Blocking.pause(wait);
            return List.of();
        }
        Map<Integer, List<ConsumerRecord<byte[], byte[]>>> records = poll(wait);
        List<Slice> slices = new ArrayList<>();
        offsets.forEach((partition, start) -> {
            long end = consumer.position(partition(partition));
            if (end > start) {
                slices.add(new Slice(partition, start, end, records.getOrDefault(partition, List.of())));
            }
        });
        slices.forEach(slice -> offsets.put(slice.partition(), slice.end()));
        return slices;
    }

    void resumeAt(int partition, long offset) {
        Long before = offsets.put(partition, offset);
        if (before == null || before != offset) {
            consumer.seek(partition(partition), offset);
        }
    }

    /** The offsets that are not yet fetched, as of the last fetch. */
    long lag(int partition) {
        return consumer.currentLag(partition(partition)).orElse(0);
    }

    boolean isCaughtUp() {
        return offsets.keySet().stream()
                .allMatch(partition -> consumer.currentLag(partition(partition)).orElse(1) == 0);
    }

    @Override
    public void close() {
        close(consumer);
    }

    static void close(Consumer<?, ?> consumer) {
        Blocking.uninterrupted(() -> consumer.close(CloseOptions.timeout(Duration.ZERO)));
    }

    private Map<Integer, List<ConsumerRecord<byte[], byte[]>>> poll(Duration wait) {
        Map<Integer, List<ConsumerRecord<byte[], byte[]>>> records = new HashMap<>();
        long bytes = 0;
        ConsumerRecords<byte[], byte[]> polled;
        do {
            polled = bounded.poll(records.isEmpty() ? wait : Duration.ZERO);
            for (ConsumerRecord<byte[], byte[]> record : polled) {
                records.computeIfAbsent(record.partition(), partition -> new ArrayList<>())
                        .add(record);
                bytes += weigh(record);
            }
        } while (!polled.isEmpty() && bytes < ROUND_BYTES);
        return records;
    }

    private static long weigh(ConsumerRecord<byte[], byte[]> record) {
        long bytes = (long) OVERHEAD_BYTES + record.serializedKeySize() + record.serializedValueSize();
        for (Header header : record.headers()) {
            bytes += OVERHEAD_BYTES + (header.value() == null ? 0 : header.value().length);
        }
        return bytes;
    }

    private TopicPartition partition(int number) {
        return new TopicPartition(topic, number);
    }
}
