package io.manto.ingest.source.inflate;

import com.google.common.collect.Iterators;
import com.google.common.reflect.Reflection;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.Iterator;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.internals.AbstractFetch;
import org.apache.kafka.clients.consumer.internals.ClassicKafkaConsumer;
import org.apache.kafka.clients.consumer.internals.CompletedFetch;
import org.apache.kafka.clients.consumer.internals.FetchBuffer;
import org.apache.kafka.common.record.DefaultRecordBatch;
import org.apache.kafka.common.record.Record;
import org.apache.kafka.common.record.RecordBatch;
import org.apache.kafka.common.utils.CloseableIterator;

/**
 * Gets between a consumer's fetching of a batch and its inflating it. The consumer allocates whatever size a record claims,
 * up to 2 GiB, and has neither a setting nor a hook for that, so this reaches into its private fields. If a new Kafka
 * client lacks one of them, every test of a source fails.
 */
@SuppressWarnings("serial") // It is a queue only to stand in for the consumer's.
final class FetchedBatches extends ConcurrentLinkedQueue<CompletedFetch> {
    private static final Field DELEGATE = field(KafkaConsumer.class, "delegate");
    private static final Field FETCHER = field(ClassicKafkaConsumer.class, "fetcher");
    private static final Field BUFFER = field(AbstractFetch.class, "fetchBuffer");
    private static final Field FETCHES = field(FetchBuffer.class, "completedFetches");
    private static final Field BATCHES = field(CompletedFetch.class, "batches");

    private final Function<DefaultRecordBatch, CloseableIterator<Record>> reader;

    private FetchedBatches(Function<DefaultRecordBatch, CloseableIterator<Record>> reader) {
        this.reader = reader;
    }

    /** Before the first poll. */
    static void readWith(Consumer<?, ?> consumer, Function<DefaultRecordBatch, CloseableIterator<Record>> reader) {
        try {
            FETCHES.set(BUFFER.get(FETCHER.get(DELEGATE.get(consumer))), new FetchedBatches(reader));
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    @Override
    public boolean add(CompletedFetch fetch) {
        try {
            BATCHES.set(fetch, Iterators.transform((Iterator<?>) BATCHES.get(fetch), this::intercept));
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
        return super.add(fetch);
    }

    /** Batches in the formats from before Kafka 0.11 pass as they are. */
    private Object intercept(Object batch) {
        if (!(batch instanceof DefaultRecordBatch current)) {
            return batch;
        }
        return Reflection.newProxy(RecordBatch.class, (proxy, method, arguments) -> {
            try {
                return method.getName().equals("streamingIterator")
                        ? reader.apply(current)
                        : method.invoke(current, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }

    private static Field field(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new LinkageError("Kafka's client has changed", e);
        }
    }
}
