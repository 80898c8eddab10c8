package io.manto.core.command;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.key.RowKey;
import io.manto.core.predicate.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stored form of conditions. A tag never changes its meaning. */
public final class ConditionCodec {
    private static final int EXISTS = 0;
    private static final int COMPARISON = 1;
    private static final int IN = 2;
    private static final int CONTAINS = 3;

    private ConditionCodec() {}

    public static void write(ByteWriter out, Condition condition) {
        condition.key().write(out.writeVarint(condition.tableId()));
        if (condition instanceof Condition.Exists exists) {
            out.writeByte(EXISTS).writeBoolean(exists.expected());
        } else if (condition instanceof Condition.Comparison comparison) {
            writePart(out.writeByte(COMPARISON), comparison.subject());
            out.writeEnum(comparison.operator()).writeBytes(comparison.value());
        } else if (condition instanceof Condition.In in) {
            writePart(out.writeByte(IN), in.subject());
            out.writeVarint(in.values().size());
            for (byte[] value : in.values()) {
                out.writeBytes(value);
            }
        } else if (condition instanceof Condition.Contains contains) {
            out.writeByte(CONTAINS)
                    .writeVarint(contains.columnId())
                    .writeBoolean(contains.mapKey())
                    .writeBytes(contains.value());
        }
    }

    public static Condition read(ByteReader in) {
        int tableId = in.readVarint();
        RowKey key = RowKey.read(in);
        int tag = in.readByte();
        return switch (tag) {
            case EXISTS -> new Condition.Exists(tableId, key, in.readBoolean());
            case COMPARISON ->
                new Condition.Comparison(
                        tableId, key, readPart(in), in.readEnum(Operator.class), in.readNullableBytes());
            case IN -> new Condition.In(tableId, key, readPart(in), readValues(in));
            case CONTAINS -> new Condition.Contains(tableId, key, in.readVarint(), in.readBoolean(), in.readBytes());
            default -> throw ByteReader.unknownTag("condition", tag);
        };
    }

    private static void writePart(ByteWriter out, ColumnPart part) {
        out.writeVarint(part.columnId()).writeBytes(part.selector());
    }

    private static ColumnPart readPart(ByteReader in) {
        return new ColumnPart(in.readVarint(), in.readNullableBytes());
    }

    private static List<byte @Nullable []> readValues(ByteReader in) {
        List<byte @Nullable []> values = new ArrayList<>();
        for (int left = in.readCount(); left > 0; left--) {
            values.add(in.readNullableBytes());
        }
        return values;
    }
}
