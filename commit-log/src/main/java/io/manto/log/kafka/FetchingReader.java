package io.manto.log.kafka;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.manto.core.error.ErrorCode;
import io.manto.log.LogRecord;
import io.manto.log.RecordLog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.InvalidOffsetException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads a partition through a consumer, which a thread of its own makes, polls and closes. */
final class FetchingReader implements RecordLog.Reader {
    /** How long a closed reader may linger. */
    private static final Duration POLL = Duration.ofMillis(200);

    private final KafkaSettings settings;
    private final TopicPartition partition;
    private final ExecutorService thread;
    private @Nullable Consumer<byte[], byte[]> consumer;
    private long position;

    FetchingReader(KafkaSettings settings, TopicPartition partition, long offset) {
        this.settings = settings;
        this.partition = partition;
        this.position = offset;
        this.thread = new ThreadPoolExecutor(
                1,
                1,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                new ThreadFactoryBuilder()
                        .setNameFormat("fetch-" + partition)
                        .setDaemon(true)
                        .build(),
                new ThreadPoolExecutor.DiscardPolicy());
    }

    @Override
    public CompletableFuture<List<LogRecord>> next() {
        CompletableFuture<List<LogRecord>> next = new CompletableFuture<>();
        thread.execute(() -> {
            try {
                while (!next.isDone() && !thread.isShutdown()) {
                    poll(next);
                }
            } catch (InvalidOffsetException e) {
                next.completeExceptionally(ErrorCode.READ_FAILURE.exception(
                        "Offset %d is not in the log %s: it was trimmed, or the log has lost records",
                        position, partition));
            } catch (RuntimeException e) {
                next.completeExceptionally(ErrorCode.READ_FAILURE.exception(
                        "Cannot read the log %s at offset %d: %s", partition, position, e.getMessage()));
            }
        });
        return next;
    }

    @Override
    public void close() {
        thread.execute(() -> {
            if (consumer != null) {
                consumer.close(CloseOptions.timeout(Duration.ZERO));
            }
        });
        thread.shutdown();
    }

    private void poll(CompletableFuture<List<LogRecord>> next) {
        if (consumer == null) {
            consumer = Clients.consumer(settings, "reader-" + partition);
            consumer.assign(List.of(partition));
            consumer.seek(partition, position);
        }
        List<LogRecord> records = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
            if (record.value() == null) {
                throw new KafkaException("the record at offset " + record.offset() + " was not written by Manto");
            }
            records.add(new LogRecord(record.offset(), record.timestamp(), record.value()));
            position = record.offset() + 1;
        }
        if (!records.isEmpty()) {
            next.complete(records);
        }
    }
}
