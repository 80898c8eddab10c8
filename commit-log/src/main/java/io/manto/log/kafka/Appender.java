package io.manto.log.kafka;

import io.manto.log.LogRecord;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;

/** A way of getting records to a broker: over the network, or by a call to one in the same process. */
public interface Appender extends AutoCloseable {
    /**
     * Never blocks or throws, and calls exactly one of the two. A partition's records are acknowledged in the order of
     * their offsets, by one thread.
     */
    void append(TopicPartition partition, byte[] payload, Consumer<LogRecord> onStored, Consumer<Exception> onFailure);

    /** Blocks until {@link #append} can reach the topic. */
    default void prepare(String topic) {}

    /** Appends that are in flight get a moment to finish. */
    @Override
    void close();
}
