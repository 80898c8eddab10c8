package io.manto.storage.shard;

import io.manto.core.command.BackupEntry;
import io.manto.core.command.Bookmark;
import io.manto.storage.layout.RangeTombstone;
import io.manto.storage.shard.table.ShardClock;
import io.manto.storage.shard.table.StoredTable;
import io.manto.storage.store.Store;

/** Puts a backup's entries in place. Those of a restore that has been given up name nothing, and are dropped. */
record Restoration(Store store, ShardClock clock, Tables tables, RestoredMarks marks) {
    void apply(BackupEntry entry) {
        if (entry instanceof BackupEntry.TableRow row) {
            StoredTable table = tables.table(row.tableId());
            if (table != null) {
                table.restore(row.row());
            }
        } else if (entry instanceof BackupEntry.RangeDeletion deletion) {
            StoredTable table = tables.table(deletion.tableId());
            if (table != null) {
                table.tombstones().restore(new RangeTombstone(deletion.range(), deletion.timestamp(), deletion.made()));
            }
        } else if (entry instanceof BackupEntry.SourceBookmark saved && exists(saved.sourceId())) {
            Bookmark bookmark = saved.bookmark();
            Bookmarks.put(
                    store, saved.sourceId(), new Bookmark(bookmark.partition(), Bookmark.RESTORED, bookmark.note()));
        } else if (entry instanceof BackupEntry.SourceMark mark && exists(mark.sourceId())) {
            marks.add(mark);
        } else if (entry instanceof BackupEntry.LastTimestamp last) {
            clock.passTimestamp(last.micros());
        }
    }

    private boolean exists(int id) {
        return tables.schema().object(id) != null;
    }
}
