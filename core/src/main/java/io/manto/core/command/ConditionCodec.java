package io.manto.core.command;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.key.RowKey;

/** The stored form of conditions. A tag never changes its meaning. */
public final class ConditionCodec {
    private static final int EXISTS = 0;

    private ConditionCodec() {}

    public static void write(ByteWriter out, Condition condition) {
        condition.key().write(out.writeVarint(condition.tableId()));
        if (condition instanceof Condition.Exists exists) {
            out.writeByte(EXISTS).writeBoolean(exists.expected());
        }
    }

    public static Condition read(ByteReader in) {
        int tableId = in.readVarint();
        RowKey key = RowKey.read(in);
        int tag = in.readByte();
        if (tag != EXISTS) {
            throw ByteReader.unknownTag("condition", tag);
        }
        return new Condition.Exists(tableId, key, in.readBoolean());
    }
}
