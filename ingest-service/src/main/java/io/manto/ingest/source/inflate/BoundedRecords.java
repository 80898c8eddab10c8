package io.manto.ingest.source.inflate;

import com.google.common.io.ByteStreams;
import io.manto.core.error.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.function.IntConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.record.DefaultRecord;
import org.apache.kafka.common.record.DefaultRecordBatch;
import org.apache.kafka.common.record.Record;
import org.apache.kafka.common.record.RecordBatch;
import org.apache.kafka.common.utils.BufferSupplier;
import org.apache.kafka.common.utils.ByteUtils;
import org.apache.kafka.common.utils.CloseableIterator;
import org.apache.kafka.common.utils.Utils;

/** The records of one batch. Each is measured before it is built, and one that is too large gives way to a stand-in. */
final class BoundedRecords implements CloseableIterator<Record> {
    /** Enough for the largest key and value that a source takes. */
    private static final int RECORD_BYTES = 2 * Limits.REQUEST_BYTES;

    private static final int HEADERS = 1000;
    private static final int HEADER_BYTES = 256 << 10;
    /** Holds the fields before a record's key: its attributes, timestamp and offset. */
    private static final int HEAD_BYTES = 16;

    private final DefaultRecordBatch batch;
    private final IntConsumer onInflated;
    private final InputStream records;
    private int left;

    /** @param onInflated is told the size of each record that is built */
    BoundedRecords(DefaultRecordBatch batch, BufferSupplier buffers, IntConsumer onInflated) {
        this.batch = batch;
        this.onInflated = onInflated;
        records = batch.recordInputStream(buffers);
        left = batch.countOrNull();
    }

    @Override
    public boolean hasNext() {
        return left > 0;
    }

    @Override
    public Record next() {
        left--;
        try {
            return DefaultRecord.readFrom(
                    read(), batch.baseOffset(), batch.baseTimestamp(), RecordBatch.NO_SEQUENCE, null);
        } catch (IOException e) {
            throw new KafkaException("The batch at offset " + batch.baseOffset() + " cannot be inflated", e);
        }
    }

    @Override
    public void close() {
        Utils.closeQuietly(records, "a batch");
    }

    /** The next record or its stand-in, as a batch has it: its size and then its body. */
    private ByteBuffer read() throws IOException {
        int size = ByteUtils.readVarint(records);
        int kept = size > RECORD_BYTES ? HEAD_BYTES : size;
        ByteBuffer record = ByteBuffer.allocate(ByteUtils.sizeOfVarint(size) + kept);
        ByteUtils.writeVarint(size, record);
        ByteStreams.readFully(records, record.array(), record.position(), kept);
        ByteStreams.skipFully(records, size - kept);
        int offsetDelta = readHead(record);
        if (size > RECORD_BYTES) {
            return StandIn.encode(
                    offsetDelta,
                    "The record has %d bytes, which is over the limit of %d".formatted(size, RECORD_BYTES));
        }
        skipBytes(record);
        skipBytes(record);
        if (ByteUtils.readVarint(record) > HEADERS || record.remaining() > HEADER_BYTES) {
            return StandIn.encode(
                    offsetDelta,
                    "The record has over %d headers, or over %d bytes of them".formatted(HEADERS, HEADER_BYTES));
        }
        onInflated.accept(size);
        return record.rewind();
    }

    /** Returns the record's offset within the batch. */
    private static int readHead(ByteBuffer record) {
        record.get();
        ByteUtils.readVarlong(record);
        return ByteUtils.readVarint(record);
    }

    /** A key or a value, which has the length -1 if it is null. */
    private static void skipBytes(ByteBuffer record) {
        int length = Math.max(0, ByteUtils.readVarint(record));
        record.position(record.position() + length);
    }
}
