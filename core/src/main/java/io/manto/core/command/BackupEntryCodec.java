package io.manto.core.command;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.key.KeyRange;
import io.manto.core.row.RowCodec;

/** The stored form of a backup's entries, in its file and in the log. A tag never changes its meaning. */
public final class BackupEntryCodec {
    private static final int TABLE_ROW = 0;
    private static final int RANGE_DELETION = 1;
    private static final int BATCH_PART = 2;
    private static final int SOURCE_BOOKMARK = 3;
    private static final int SOURCE_MARK = 4;
    private static final int LAST_TIMESTAMP = 5;

    private BackupEntryCodec() {}

    public static void write(ByteWriter out, BackupEntry entry) {
        if (entry instanceof BackupEntry.TableRow row) {
            RowCodec.write(out.writeByte(TABLE_ROW).writeVarint(row.tableId()), row.row());
        } else if (entry instanceof BackupEntry.RangeDeletion deletion) {
            deletion.range().write(out.writeByte(RANGE_DELETION).writeVarint(deletion.tableId()));
            out.writeLong(deletion.timestamp()).writeLong(deletion.made());
        } else if (entry instanceof BackupEntry.BatchPart part) {
            out.writeByte(BATCH_PART).writeList(part.mutations(), MutationCodec::write);
        } else if (entry instanceof BackupEntry.SourceBookmark bookmark) {
            Bookmark.write(out.writeByte(SOURCE_BOOKMARK).writeVarint(bookmark.sourceId()), bookmark.bookmark());
        } else if (entry instanceof BackupEntry.SourceMark mark) {
            out.writeByte(SOURCE_MARK).writeVarint(mark.sourceId()).writeString(mark.stream());
            out.writeLong(mark.firstToken()).writeLong(mark.lastToken()).writeLong(mark.sequence());
        } else if (entry instanceof BackupEntry.LastTimestamp last) {
            out.writeByte(LAST_TIMESTAMP).writeLong(last.micros());
        }
    }

    public static BackupEntry read(ByteReader in) {
        int tag = in.readByte();
        return switch (tag) {
            case TABLE_ROW -> new BackupEntry.TableRow(in.readVarint(), RowCodec.read(in));
            case RANGE_DELETION ->
                new BackupEntry.RangeDeletion(in.readVarint(), KeyRange.read(in), in.readLong(), in.readLong());
            case BATCH_PART -> new BackupEntry.BatchPart(in.readList(MutationCodec::read));
            case SOURCE_BOOKMARK -> new BackupEntry.SourceBookmark(in.readVarint(), Bookmark.read(in));
            case SOURCE_MARK ->
                new BackupEntry.SourceMark(
                        in.readVarint(), in.readString(), in.readLong(), in.readLong(), in.readLong());
            case LAST_TIMESTAMP -> new BackupEntry.LastTimestamp(in.readLong());
            default -> throw ByteReader.unknownTag("backup entry", tag);
        };
    }
}
