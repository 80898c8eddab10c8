package io.manto.core.command;

import io.manto.core.key.KeyRange;
import io.manto.core.row.Row;
import java.util.List;

/** One item of a backup. None depends on how tokens are divided among shards. */
public sealed interface BackupEntry {
    /** A table's row, with its timestamps, deadlines and tombstones. */
    record TableRow(int tableId, Row row) implements BackupEntry {}

    /** What a range or partition delete has left against late writes. {@code made} is in seconds since the epoch. */
    record RangeDeletion(int tableId, KeyRange range, long timestamp, long made) implements BackupEntry {}

    /** What a logged batch had yet to write to one shard. It comes after all rows. */
    record BatchPart(List<Mutation> mutations) implements BackupEntry {}

    record SourceBookmark(int sourceId, Bookmark bookmark) implements BackupEntry {}

    /**
     * The rows with these tokens show a source's stream up to and with {@code sequence}.
     *
     * @param stream what follows the source's {@link io.manto.core.schema.Source#streamPrefix}
     */
    record SourceMark(int sourceId, String stream, long firstToken, long lastToken, long sequence)
            implements BackupEntry {
        public boolean covers(long token, long itemSequence) {
            return itemSequence <= sequence && firstToken <= token && token <= lastToken;
        }
    }

    /** The last timestamp that a shard chose. Later writes must beat it, whatever the new machine's clock says. */
    record LastTimestamp(long micros) implements BackupEntry {}
}
