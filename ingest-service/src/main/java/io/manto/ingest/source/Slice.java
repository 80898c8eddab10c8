package io.manto.ingest.source;

import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * A partition's committed records from offset {@code start} up to {@code end}. Transactions and compaction leave gaps, so
 * there may be none.
 */
record Slice(int partition, long start, long end, List<ConsumerRecord<byte[], byte[]>> records) {
    Slice before(long offset) {
        return new Slice(
                partition,
                start,
                Math.min(end, offset),
                records.stream().filter(record -> record.offset() < offset).toList());
    }
}
