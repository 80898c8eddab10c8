package io.manto.storage.shard;

import io.manto.core.command.BackupEntry;
import io.manto.core.command.Feed;
import io.manto.core.key.RowKey;
import io.manto.core.merge.Aging;
import io.manto.core.row.Row;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Source;
import io.manto.core.schema.Table;
import io.manto.core.service.Bookkeeping;
import io.manto.core.service.OutboxPage;
import io.manto.storage.layout.Area;
import io.manto.storage.layout.RangeTombstone;
import io.manto.storage.layout.Section;
import io.manto.storage.layout.StoredRow;
import io.manto.storage.shard.outbox.Outboxes;
import io.manto.storage.shard.table.ShardClock;
import io.manto.storage.store.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a backup's entries from a snapshot of the store. It is made on the applier's thread, with that snapshot. */
public final class ShardBackup {
    private final Schema schema;
    private final ShardOptions options;
    private final long lastTimestamp;
    private final OutboxPage batches;
    private final Map<Integer, Long> horizons = new HashMap<>();

    ShardBackup(Tables tables, Outboxes outboxes, ShardClock clock, ShardOptions options) {
        this.schema = tables.schema();
        this.options = options;
        this.lastTimestamp = clock.lastTimestamp();
        this.batches = outboxes.of(Feed.BATCHES).read(0, Integer.MAX_VALUE);
        tables.all()
                .forEach(each ->
                        horizons.put(each.table().id(), each.tombstones().horizon()));
    }

    public Bookkeeping bookkeeping(Snapshot snapshot) {
        Map<String, Long> received = InboundStream.receivedIn(snapshot);
        List<BackupEntry> entries = new ArrayList<>(List.of(new BackupEntry.LastTimestamp(lastTimestamp)));
        for (Source source : schema.objects(Source.class)) {
            Bookmarks.in(snapshot, source.id())
                    .forEach(bookmark -> entries.add(new BackupEntry.SourceBookmark(source.id(), bookmark)));
            String prefix = Source.streamPrefix(source.id());
            received.forEach((stream, sequence) -> {
                if (stream.startsWith(prefix)) {
                    String rest = stream.substring(prefix.length());
                    entries.add(new BackupEntry.SourceMark(
                            source.id(), rest, options.firstToken(), options.lastToken(), sequence));
                }
            });
            for (BackupEntry.SourceMark inherited : RestoredMarks.in(snapshot, source.id())) {
                entries.add(inherited);
            }
        }
        return new Bookkeeping(entries, received, batches.trimmed(), batches.entries());
    }

    /** The entry for a key of the table's rows or range tombstones, or null if nothing in it has any effect now. */
    public @Nullable BackupEntry entry(Table table, byte[] key, byte[] value) {
        long horizon = horizons.getOrDefault(table.id(), Long.MIN_VALUE);
        if (Section.isIn(Area.ROWS, key)) {
            byte[] rowKey = new Section(table.storageId(), Area.ROWS).suffix(key, key.length);
            Row row = Aging.tidy(table, StoredRow.decode(rowKey, value), horizon);
            return row.cells().isEmpty() ? null : new BackupEntry.TableRow(table.id(), row);
        }
        Section section = new Section(table.storageId(), Area.RANGE_TOMBSTONES);
        byte[] suffix = section.suffix(key, key.length);
        RangeTombstone tombstone =
                RangeTombstone.read(section, Arrays.copyOf(suffix, RowKey.partitionEnd(suffix, 0)), key, value);
        return tombstone.made() < horizon
                ? null
                : new BackupEntry.RangeDeletion(table.id(), tombstone.range(), tombstone.timestamp(), tombstone.made());
    }
}
