package io.manto.ingest.source.inflate;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.manto.core.error.ErrorCode;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.DefaultRecord;

/** Takes the place of a record that is too large. It has that record's offset, no key or value, and a header that says why. */
public final class StandIn {
    public static final String HEADER = "manto.omitted";

    private StandIn() {}

    /** Throws {@code INVALID}, with the reason, if the record is a stand-in. */
    public static void refuse(ConsumerRecord<byte[], byte[]> record) {
        Header reason = record.key() == null && record.value() == null
                ? record.headers().lastHeader(HEADER)
                : null;
        if (reason != null && reason.value() != null) {
            throw ErrorCode.INVALID.exception("%s", new String(reason.value(), UTF_8));
        }
    }

    static ByteBuffer encode(int offsetDelta, String reason) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Header[] headers = {new RecordHeader(HEADER, reason.getBytes(UTF_8))};
        DefaultRecord.writeTo(new DataOutputStream(bytes), offsetDelta, 0, null, null, headers);
        return ByteBuffer.wrap(bytes.toByteArray());
    }
}
