package io.manto.storage.shard.table;

import static java.util.Arrays.compareUnsigned;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;
import io.manto.core.merge.RowUpdate;
import io.manto.core.schema.Table;
import io.manto.storage.layout.Area;
import io.manto.storage.layout.RangeTombstone;
import io.manto.storage.layout.Section;
import io.manto.storage.store.Cursor;
import io.manto.storage.store.Snapshot;
import io.manto.storage.store.Store;

/**
 * A table's guards against late writes: its range tombstones, and the horizon before which a tombstone of any kind has no
 * effect. It knows the highest timestamp of any range delete, so only a write that is late ever looks one up.
 */
public final class Tombstones {
    private final Store store;
    private final ShardClock clock;
    private final Section section;
    private final byte[] stateKey;
    private final int graceSeconds;
    private long latestRangeDelete = RowUpdate.NOT_DELETED;
    private long lowestHorizon = Long.MIN_VALUE;

    Tombstones(Store store, ShardClock clock, Table table) {
        this.store = store;
        this.clock = clock;
        this.section = new Section(table.storageId(), Area.RANGE_TOMBSTONES);
        this.stateKey = new Section(table.storageId(), Area.STATE).prefix();
        this.graceSeconds = table.gcGraceSeconds();
        byte[] stored = store.get(stateKey);
        if (stored != null) {
            ByteReader in = new ByteReader(stored);
            latestRangeDelete = in.readLong();
            lowestHorizon = in.readLong();
        }
    }

    /** Tombstones made before this second have no effect, and may have been purged. */
    public long horizon() {
        return Math.max(lowestHorizon, clock.seconds() - graceSeconds);
    }

    /** Called before gc grace is raised: what one replica may have purged must not come back on another. */
    public void holdHorizon() {
        lowestHorizon = horizon();
        saveState();
    }

    /** The timestamp of the range tombstone over the row. If it is below {@code floor} it may go unreported. */
    public long over(RowKey row, long floor) {
        if (latestRangeDelete == RowUpdate.NOT_DELETED || latestRangeDelete < floor) {
            return RowUpdate.NOT_DELETED;
        }
        byte[] partition = row.partitionPrefix();
        try (Snapshot draft = store.draft()) {
            Cursor cursor = endingAfter(draft, partition, row.bytes());
            if (!cursor.next()) {
                return RowUpdate.NOT_DELETED;
            }
            RangeTombstone found = RangeTombstone.read(section, partition, cursor.key(), cursor.value());
            boolean covers = found.made() >= horizon() && found.range().contains(row.bytes());
            return covers ? found.timestamp() : RowUpdate.NOT_DELETED;
        }
    }

    /** Where ranges overlap the later timestamp stays, and the other is cut around it. */
    void add(Snapshot draft, byte[] partition, KeyRange range, long timestamp) {
        RangeTombstone added = new RangeTombstone(range, timestamp, clock.seconds());
        byte[] unwritten = range.start();
        for (Cursor cursor = endingAfter(draft, partition, range.start()); cursor.next(); ) {
            RangeTombstone old = RangeTombstone.read(section, partition, cursor.key(), cursor.value());
            if (compareUnsigned(old.range().start(), range.end()) >= 0) {
                break;
            }
            if (old.made() >= horizon() && old.timestamp() > timestamp) {
                write(partition, added.over(unwritten, old.range().start()));
                unwritten = old.range().end();
            } else {
                store.delete(cursor.key());
                write(partition, old.over(old.range().start(), range.start()));
                write(partition, old.over(range.end(), old.range().end()));
            }
        }
        write(partition, added.over(unwritten, range.end()));
        noteRangeDelete(timestamp);
    }

    /** For one from a backup, which overlaps no other. */
    public void restore(RangeTombstone tombstone) {
        write(StoredTable.partitionOf(tombstone.range()), tombstone);
        noteRangeDelete(tombstone.timestamp());
    }

    private void noteRangeDelete(long timestamp) {
        if (timestamp > latestRangeDelete) {
            latestRangeDelete = timestamp;
            saveState();
        }
    }

    private Cursor endingAfter(Snapshot draft, byte[] partition, byte[] bound) {
        byte[] prefix = section.key(partition);
        byte[] endingAtBound = RangeTombstone.key(section, partition, bound);
        return draft.prefixCursor(prefix, KeyRange.successor(endingAtBound), KeyRange.after(prefix), false);
    }

    /** Whatever overlapped it has been deleted, so its key is absent. */
    private void write(byte[] partition, RangeTombstone tombstone) {
        if (!tombstone.range().isEmpty()) {
            store.insert(
                    RangeTombstone.key(section, partition, tombstone.range().end()), tombstone.value(partition));
        }
    }

    private void saveState() {
        store.put(
                stateKey,
                new ByteWriter()
                        .writeLong(latestRangeDelete)
                        .writeLong(lowestHorizon)
                        .toArray());
    }
}
