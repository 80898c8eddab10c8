package io.manto.gateway.protocol;

import com.datastax.oss.protocol.internal.response.result.RowsMetadata;
import io.manto.core.schema.ColumnSpec;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The encoded columns of recent plans, found by the identity of their list. A slot holds one immutable entry, so
 * threads share it without a lock: a lost update only costs another encoding.
 */
final class MetadataCache {
    private static final int SLOTS = 4096;

    private final @Nullable Entry[] slots = new Entry[SLOTS];

    @SuppressWarnings("ReferenceEquality")
    Entry get(List<ColumnSpec> columns) {
        int slot = System.identityHashCode(columns) & (SLOTS - 1);
        Entry entry = slots[slot];
        if (entry == null || entry.columns() != columns) {
            entry = encode(columns);
            slots[slot] = entry;
        }
        return entry;
    }

    private static Entry encode(List<ColumnSpec> columns) {
        RowsMetadata metadata = Metadata.describe(columns, null);
        ByteBuf out = Unpooled.buffer();
        metadata.encode(out, Wire.CODEC, false, Header.VERSION);
        // The flags and the count come before the paging state, and the specifications after it.
        return new Entry(columns, metadata.flags, ByteBufUtil.getBytes(out.skipBytes(2 * Integer.BYTES)));
    }

    record Entry(List<ColumnSpec> columns, int flags, byte[] specifications) {}
}
