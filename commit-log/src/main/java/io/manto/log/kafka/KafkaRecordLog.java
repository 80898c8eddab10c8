package io.manto.log.kafka;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.log.LogRecord;
import io.manto.log.RecordLog;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** One partition as a log. The clients are shared, and belong to {@link KafkaLogs}. */
final class KafkaRecordLog implements RecordLog {
    private final Connection kafka;
    private final TopicPartition partition;
    private final UUID topicId;
    private final @Nullable Tail tail;

    /** @param tail null unless this process is the only writer */
    KafkaRecordLog(Connection kafka, TopicPartition partition, UUID topicId, @Nullable Tail tail) {
        this.kafka = kafka;
        this.partition = partition;
        this.topicId = topicId;
        this.tail = tail;
    }

    @Override
    public UUID id() {
        return topicId;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
    public CompletableFuture<Long> append(byte[] payload) {
        CompletableFuture<Long> offset = new CompletableFuture<>();
        ProducerRecord<byte[], byte[]> record =
                new ProducerRecord<>(partition.topic(), partition.partition(), null, payload);
        try {
            kafka.producer().send(record, (stored, failure) -> {
                if (failure != null || !stored.hasOffset()) {
                    offset.completeExceptionally(unacknowledged(failure));
                    return;
                }
                if (tail != null) {
                    tail.add(new LogRecord(stored.offset(), stored.timestamp(), payload));
                }
                offset.complete(stored.offset());
            });
        } catch (KafkaException | IllegalStateException e) {
            offset.completeExceptionally(unacknowledged(e));
        }
        return offset;
    }

    @Override
    public long acknowledgedEnd() {
        return tail == null ? UNKNOWN : tail.end();
    }

    @Override
    public CompletableFuture<Bounds> bounds() {
        return offset(kafka.admin(), partition, OffsetSpec.earliest())
                .thenCombine(offset(kafka.admin(), partition, OffsetSpec.latest()), Bounds::new);
    }

    @Override
    public Reader read(long offset) {
        return tail == null ? fetchFrom(offset) : new TailReader(tail, this::fetchFrom, offset);
    }

    @Override
    public CompletableFuture<@Nullable Void> trim(long offset) {
        // To Kafka, an offset of -1 means everything.
        if (offset <= 0) {
            return Futures.done();
        }
        return Clients.answer(kafka.admin()
                .deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(offset)))
                .all());
    }

    static CompletableFuture<Long> offset(Admin admin, TopicPartition partition, OffsetSpec which) {
        return Clients.answer(admin.listOffsets(Map.of(partition, which)).partitionResult(partition))
                .thenApply(found -> found.offset());
    }

    private Reader fetchFrom(long offset) {
        return new FetchingReader(kafka.settings(), partition, offset);
    }

    private static MantoException unacknowledged(@Nullable Exception cause) {
        String reason = cause == null ? "it gave no offset" : cause.getMessage();
        return new MantoException(ErrorCode.WRITE_TIMEOUT, "Kafka did not acknowledge the record: " + reason, cause);
    }

    record Connection(KafkaSettings settings, Admin admin, Producer<byte[], byte[]> producer) {}
}
