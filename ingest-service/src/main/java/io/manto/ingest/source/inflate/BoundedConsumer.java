package io.manto.ingest.source.inflate;

import io.manto.log.kafka.Clients;
import io.manto.log.kafka.KafkaSettings;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.utils.BufferSupplier;
import org.jspecify.annotations.Nullable;

/** A consumer whose polls take bounded memory, whatever is in the topic. A record that is too large comes as a {@link StandIn}. */
public final class BoundedConsumer {
    /** A poll ends before the record that takes it past this, unless that is its first. */
    private static final int POLL_BYTES = 8 << 20;

    private final Consumer<byte[], byte[]> consumer;
    private long inflated;

    public BoundedConsumer(KafkaSettings settings, String name, Map<String, Object> extra) {
        Map<String, Object> properties = new HashMap<>(extra);
        properties.put(ConsumerConfig.GROUP_PROTOCOL_CONFIG, "classic");
        consumer = Clients.consumer(settings, name, properties, (topic, bytes) -> admit(bytes));
        BufferSupplier buffers = BufferSupplier.create();
        FetchedBatches.readWith(consumer, batch -> new BoundedRecords(batch, buffers, bytes -> inflated += bytes));
    }

    /** For all but polling. */
    public Consumer<byte[], byte[]> kafka() {
        return consumer;
    }

    public ConsumerRecords<byte[], byte[]> poll(Duration wait) {
        while (true) {
            inflated = 0;
            try {
                return consumer.poll(wait);
            } catch (RecordDeserializationException e) {
                // The poll's first record was too much for it. That is inflated now, and so counts no more.
            }
        }
    }

    /** When a deserializer throws, the consumer returns the records before, and offers this one again at the next poll. */
    private byte @Nullable [] admit(byte @Nullable [] bytes) {
        if (inflated > POLL_BYTES) {
            throw new SerializationException("The poll is full");
        }
        return bytes;
    }
}
