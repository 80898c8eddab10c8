package io.manto.core.command;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;

/** The stored form of mutations. A tag never changes its meaning. */
public final class MutationCodec {
    private static final int INSERT = 0;
    private static final int UPDATE = 1;
    private static final int DELETE_ROW = 2;
    private static final int DELETE_RANGE = 3;

    private static final int ASSIGN = 0;
    private static final int DELETE = 1;
    private static final int PUT = 2;
    private static final int APPEND = 3;
    private static final int PREPEND = 4;
    private static final int SET_AT = 5;
    private static final int DISCARD = 6;
    private static final int INCREMENT = 7;

    private MutationCodec() {}

    public static void write(ByteWriter out, Mutation mutation) {
        out.writeVarint(mutation.tableId()).writeLong(mutation.timestamp());
        if (mutation instanceof Mutation.RowWrite write) {
            out.writeByte(
                    switch (write.kind()) {
                        case INSERT -> INSERT;
                        case UPDATE -> UPDATE;
                        case DELETE -> DELETE_ROW;
                    });
            write.key().write(out);
            out.writeVarint(write.ttl()).writeList(write.edits(), MutationCodec::writeEdit);
        } else if (mutation instanceof Mutation.RangeDelete delete) {
            delete.range().write(out.writeByte(DELETE_RANGE));
        }
    }

    public static Mutation read(ByteReader in) {
        int tableId = in.readVarint();
        long timestamp = in.readLong();
        int tag = in.readByte();
        if (tag == DELETE_RANGE) {
            return new Mutation.RangeDelete(tableId, KeyRange.read(in), timestamp);
        }
        Mutation.RowWrite.Kind kind =
                switch (tag) {
                    case INSERT -> Mutation.RowWrite.Kind.INSERT;
                    case UPDATE -> Mutation.RowWrite.Kind.UPDATE;
                    case DELETE_ROW -> Mutation.RowWrite.Kind.DELETE;
                    default -> throw ByteReader.unknownTag("mutation", tag);
                };
        return new Mutation.RowWrite(
                tableId, RowKey.read(in), kind, timestamp, in.readVarint(), in.readList(MutationCodec::readEdit));
    }

    private static void writeEdit(ByteWriter out, Edit edit) {
        out.writeVarint(edit.columnId());
        if (edit instanceof Edit.Assign assign) {
            out.writeByte(ASSIGN).writeBytes(assign.value());
        } else if (edit instanceof Edit.Delete) {
            out.writeByte(DELETE);
        } else if (edit instanceof Edit.Put put) {
            out.writeByte(PUT).writeBytes(put.path()).writeBytes(put.value());
        } else if (edit instanceof Edit.Append append) {
            out.writeByte(APPEND).writeList(append.elements(), ByteWriter::writeBytes);
        } else if (edit instanceof Edit.Prepend prepend) {
            out.writeByte(PREPEND).writeList(prepend.elements(), ByteWriter::writeBytes);
        } else if (edit instanceof Edit.SetAt set) {
            out.writeByte(SET_AT).writeInt(set.index()).writeBytes(set.value());
        } else if (edit instanceof Edit.Discard discard) {
            out.writeByte(DISCARD).writeList(discard.elements(), ByteWriter::writeBytes);
        } else if (edit instanceof Edit.Increment increment) {
            out.writeByte(INCREMENT).writeSignedVarint(increment.delta());
        }
    }

    private static Edit readEdit(ByteReader in) {
        int columnId = in.readVarint();
        int tag = in.readByte();
        return switch (tag) {
            case ASSIGN -> new Edit.Assign(columnId, in.readNullableBytes());
            case DELETE -> new Edit.Delete(columnId);
            case PUT -> new Edit.Put(columnId, in.readBytes(), in.readNullableBytes());
            case APPEND -> new Edit.Append(columnId, in.readList(ByteReader::readBytes));
            case PREPEND -> new Edit.Prepend(columnId, in.readList(ByteReader::readBytes));
            case SET_AT -> new Edit.SetAt(columnId, in.readInt(), in.readNullableBytes());
            case DISCARD -> new Edit.Discard(columnId, in.readList(ByteReader::readBytes));
            case INCREMENT -> new Edit.Increment(columnId, in.readSignedVarint());
            default -> throw ByteReader.unknownTag("edit", tag);
        };
    }
}
