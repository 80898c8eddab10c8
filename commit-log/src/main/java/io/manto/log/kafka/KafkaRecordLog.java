package io.manto.log.kafka;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.log.RecordLog;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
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
    public CompletableFuture<Long> append(byte[] payload) {
        CompletableFuture<Long> offset = new CompletableFuture<>();
        kafka.appender()
                .append(
                        partition,
                        payload,
                        stored -> {
                            if (tail != null) {
                                tail.add(stored);
                            }
                            offset.complete(stored.offset());
                        },
                        failure -> offset.completeExceptionally(unacknowledged(failure)));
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

    private static MantoException unacknowledged(Exception cause) {
        return new MantoException(
                ErrorCode.WRITE_TIMEOUT, "Kafka did not acknowledge the record: " + cause.getMessage(), cause);
    }

    record Connection(KafkaSettings settings, Admin admin, Appender appender) {}
}
