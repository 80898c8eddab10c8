package io.manto.core.command;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.key.RowKey;
import io.manto.core.row.RowCodec;
import org.jspecify.annotations.Nullable;

/** The stored form of derived writes, which is also what fragments are cut from. A tag never changes its meaning. */
public final class DerivedWriteCodec {
    private static final int PUT_ROW = 0;
    private static final int DELETE_ROW = 1;
    private static final int INDEX_ENTRY = 2;
    private static final int CONTRIBUTION = 3;
    private static final int MUTATIONS = 4;
    private static final int FRAGMENT = 5;
    private static final int FAILURE = 6;
    private static final int INGESTED = 7;
    private static final int BUILT = 8;
    private static final int RESTORED = 9;

    private DerivedWriteCodec() {}

    public static void write(ByteWriter out, DerivedWrite write) {
        if (write instanceof DerivedWrite.PutRow put) {
            RowCodec.write(out.writeByte(PUT_ROW).writeVarint(put.storageId()), put.row());
            out.writeBoolean(put.added());
        } else if (write instanceof DerivedWrite.DeleteRow delete) {
            out.writeByte(DELETE_ROW).writeVarint(delete.storageId()).writeBytes(delete.rowKey());
        } else if (write instanceof DerivedWrite.IndexEntry entry) {
            out.writeByte(INDEX_ENTRY).writeVarint(entry.storageId());
            out.writeBytes(entry.term()).writeBytes(entry.rowKey()).writeBoolean(entry.present());
        } else if (write instanceof DerivedWrite.Contribution contribution) {
            contribution.group().write(out.writeByte(CONTRIBUTION).writeVarint(contribution.storageId()));
            out.writeBoolean(contribution.joins())
                    .<byte @Nullable []>writeList(contribution.values(), ByteWriter::writeBytes);
        } else if (write instanceof DerivedWrite.Mutations mutations) {
            out.writeByte(MUTATIONS).writeList(mutations.mutations(), MutationCodec::write);
        } else if (write instanceof DerivedWrite.Ingested ingested) {
            out.writeByte(INGESTED)
                    .writeVarint(ingested.sourceId())
                    .writeList(ingested.mutations(), MutationCodec::write);
        } else if (write instanceof DerivedWrite.Restored restored) {
            BackupEntryCodec.write(out.writeByte(RESTORED), restored.entry());
        } else if (write instanceof DerivedWrite.Encoded encoded) {
            out.writeRaw(encoded.bytes());
        } else if (write instanceof DerivedWrite.Fragment fragment) {
            out.writeByte(FRAGMENT).writeBytes(fragment.bytes()).writeBoolean(fragment.last());
        } else if (write instanceof DerivedWrite.Built built) {
            out.writeByte(BUILT).writeVarint(built.storageId()).writeVarint(built.senders());
        } else if (write instanceof DerivedWrite.Failure failure) {
            out.writeByte(FAILURE).writeVarint(failure.storageId()).writeString(failure.reason());
        }
    }

    public static DerivedWrite read(ByteReader in) {
        int tag = in.readByte();
        return switch (tag) {
            case PUT_ROW -> new DerivedWrite.PutRow(in.readVarint(), RowCodec.read(in), in.readBoolean());
            case DELETE_ROW -> new DerivedWrite.DeleteRow(in.readVarint(), in.readBytes());
            case INDEX_ENTRY ->
                new DerivedWrite.IndexEntry(in.readVarint(), in.readBytes(), in.readBytes(), in.readBoolean());
            case CONTRIBUTION ->
                new DerivedWrite.Contribution(
                        in.readVarint(),
                        RowKey.read(in),
                        in.readBoolean(),
                        in.<byte @Nullable []>readList(ByteReader::readNullableBytes));
            case MUTATIONS -> new DerivedWrite.Mutations(in.readList(MutationCodec::read));
            case INGESTED -> new DerivedWrite.Ingested(in.readVarint(), in.readList(MutationCodec::read));
            case RESTORED -> new DerivedWrite.Restored(BackupEntryCodec.read(in));
            case FRAGMENT -> new DerivedWrite.Fragment(in.readBytes(), in.readBoolean());
            case BUILT -> new DerivedWrite.Built(in.readVarint(), in.readVarint());
            case FAILURE -> new DerivedWrite.Failure(in.readVarint(), in.readString());
            default -> throw ByteReader.unknownTag("derived write", tag);
        };
    }
}
