package io.manto.gateway.protocol;

import static io.manto.core.error.ErrorCode.PROTOCOL;

import com.datastax.oss.protocol.internal.ProtocolConstants.ConsistencyLevel;
import com.datastax.oss.protocol.internal.ProtocolConstants.FrameFlag;
import com.datastax.oss.protocol.internal.ProtocolConstants.QueryFlag;
import io.manto.core.command.Mutation;
import io.manto.core.schema.ColumnSpec;
import io.manto.gateway.engine.Options;
import io.manto.gateway.frontend.Bindings;
import io.manto.gateway.frontend.Requests;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What follows the statement in QUERY, EXECUTE and BATCH. It is read here and not by the protocol library, which wraps
 * every value and can't tell unset from null.
 *
 * @param consistency only repeated in errors, since every level gets the strongest guarantee
 */
record Parameters(int consistency, Options options) {
    private static final int BATCH_FLAGS = QueryFlag.SERIAL_CONSISTENCY | QueryFlag.DEFAULT_TIMESTAMP;

    static Parameters read(Header header, ByteBuf body, List<ColumnSpec> variables) {
        int consistency = readConsistency(body);
        int flags = Wire.CODEC.readByte(body);
        List<byte @Nullable []> values = new ArrayList<>(0);
        if ((flags & QueryFlag.VALUES) != 0) {
            values = (flags & QueryFlag.VALUE_NAMES) == 0
                    ? readValues(body, variables)
                    : readNamedValues(body, variables);
        }
        return new Parameters(consistency, readOptions(header, body, flags, values));
    }

    static Parameters readOfBatch(Header header, ByteBuf body) {
        int consistency = readConsistency(body);
        int flags = Wire.CODEC.readByte(body);
        if ((flags & ~BATCH_FLAGS) != 0) {
            throw PROTOCOL.exception("Unsupported BATCH flags 0x%02x: its values can't have names", flags & 0xFF);
        }
        return new Parameters(consistency, readOptions(header, body, flags, List.of()));
    }

    static List<byte @Nullable []> readValues(ByteBuf body, List<ColumnSpec> variables) {
        int count = Wire.CODEC.readUnsignedShort(body);
        Bindings.checkCount(variables, count);
        List<byte @Nullable []> values = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            values.add(Wire.readValue(body));
        }
        return values;
    }

    private static List<byte @Nullable []> readNamedValues(ByteBuf body, List<ColumnSpec> variables) {
        Map<String, byte @Nullable []> named = new HashMap<>();
        for (int left = Wire.CODEC.readUnsignedShort(body); left > 0; left--) {
            named.put(Wire.CODEC.readString(body), Wire.readValue(body));
        }
        return Bindings.<byte @Nullable []>inOrder(variables, named);
    }

    private static Options readOptions(Header header, ByteBuf body, int flags, List<byte @Nullable []> values) {
        int pageSize = (flags & QueryFlag.PAGE_SIZE) == 0 ? 0 : Wire.CODEC.readInt(body);
        byte[] pagingState = (flags & QueryFlag.PAGING_STATE) == 0 ? null : Wire.readValue(body);
        if ((flags & QueryFlag.SERIAL_CONSISTENCY) != 0) {
            readConsistency(body);
        }
        long timestamp = (flags & QueryFlag.DEFAULT_TIMESTAMP) == 0
                ? Mutation.NO_TIMESTAMP
                : Requests.timestamp(Wire.CODEC.readLong(body));
        return new Options(values, pageSize, pagingState, timestamp, Requests.traceId(header.has(FrameFlag.TRACING)));
    }

    private static int readConsistency(ByteBuf body) {
        int consistency = Wire.CODEC.readUnsignedShort(body);
        if (consistency > ConsistencyLevel.LOCAL_ONE) {
            throw PROTOCOL.exception("Unknown code %d for a consistency level", consistency);
        }
        return consistency;
    }
}
