package io.manto.core.command;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.row.Row;
import io.manto.core.row.RowCodec;
import org.jspecify.annotations.Nullable;

/** The stored form of outbox entries. A tag never changes its meaning. */
public final class OutboxCodec {
    private static final int CHANGE = 0;
    private static final int BATCH_PARTS = 1;
    private static final int BUILD_END = 2;

    private OutboxCodec() {}

    public static void write(ByteWriter out, OutboxEntry entry) {
        if (entry instanceof OutboxEntry.Change change) {
            out.writeByte(CHANGE).writeVarint(change.sequence()).writeVarint(change.schemaVersion());
            out.writeVarint(change.tableId()).writeList(change.targets(), (writer, id) -> writer.writeVarint(id));
            writeRow(out, change.before());
            writeRow(out, change.after());
        } else if (entry instanceof OutboxEntry.BatchParts parts) {
            out.writeByte(BATCH_PARTS).writeVarint(parts.sequence()).writeVarint(parts.schemaVersion());
            out.writeList(parts.mutations(), MutationCodec::write);
        } else if (entry instanceof OutboxEntry.BuildEnd end) {
            out.writeByte(BUILD_END).writeVarint(end.sequence()).writeVarint(end.schemaVersion());
            out.writeVarint(end.storageId());
        }
    }

    public static OutboxEntry read(ByteReader in) {
        int tag = in.readByte();
        long sequence = in.readVarlong();
        long schemaVersion = in.readVarlong();
        return switch (tag) {
            case CHANGE ->
                new OutboxEntry.Change(
                        sequence,
                        schemaVersion,
                        in.readVarint(),
                        in.readList(ByteReader::readVarint),
                        readRow(in),
                        readRow(in));
            case BATCH_PARTS -> new OutboxEntry.BatchParts(sequence, schemaVersion, in.readList(MutationCodec::read));
            case BUILD_END -> new OutboxEntry.BuildEnd(sequence, schemaVersion, in.readVarint());
            default -> throw ByteReader.unknownTag("outbox entry", tag);
        };
    }

    private static void writeRow(ByteWriter out, @Nullable Row row) {
        out.writeBoolean(row != null);
        if (row != null) {
            RowCodec.write(out, row);
        }
    }

    private static @Nullable Row readRow(ByteReader in) {
        return in.readBoolean() ? RowCodec.read(in) : null;
    }
}
