package io.manto.storage.shard.table;

import static java.util.Objects.requireNonNull;

import io.manto.core.bytes.ByteWriter;
import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;
import io.manto.core.merge.Aging;
import io.manto.core.merge.RowUpdate;
import io.manto.core.row.Row;
import io.manto.core.schema.Table;
import io.manto.storage.layout.Area;
import io.manto.storage.layout.Section;
import io.manto.storage.layout.StoredRow;
import io.manto.storage.shard.derive.Dependents;
import io.manto.storage.store.Cursor;
import io.manto.storage.store.Snapshot;
import io.manto.storage.store.Store;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Predicate;

/** A table's rows on this shard, at one schema version. {@link #replace} is the only way in which one changes. */
public final class StoredTable {
    private static final int SCRATCH_BYTES = 256 << 10;

    private final Store store;
    private final ShardClock clock;
    private final Table table;
    private final Section rows;
    private final Tombstones tombstones;
    private final ExpiryQueue expiry;
    private final Dependents dependents;
    private ByteWriter scratch = new ByteWriter();

    public StoredTable(Store store, ShardClock clock, Table table, Dependents dependents) {
        this.store = store;
        this.clock = clock;
        this.table = table;
        this.rows = new Section(table.storageId(), Area.ROWS);
        this.tombstones = new Tombstones(store, clock, table);
        this.expiry = new ExpiryQueue(store, table.storageId(), clock.seconds());
        this.dependents = dependents;
    }

    public Table table() {
        return table;
    }

    public Section rows() {
        return rows;
    }

    public Tombstones tombstones() {
        return tombstones;
    }

    public long nextExpirySeconds() {
        return expiry.nextDue();
    }

    /** As it is stored, or empty. */
    public Row load(RowKey key) {
        byte[] stored = store.get(rows.key(key.bytes()));
        if (stored == null) {
            return Row.empty(key);
        }
        Row row = StoredRow.decode(key.bytes(), stored);
        // Equal keys may be spelled differently (1.0, 1.00). A dead row may be purged at any time, so it has no say.
        return StoredRow.hasLiveCells(stored) ? row : new Row(key, row.cells());
    }

    /** What a write or a condition starts from. */
    public Row tidy(Row stored) {
        return Aging.tidy(table, stored, tombstones.horizon());
    }

    /** Writes the row, its place in the expiry queue, its local index entries and its change. */
    public void replace(Row stored, Row next) {
        byte[] rowKey = next.key().bytes();
        if (stored.cells().isEmpty() && next.cells().isEmpty()) {
            return;
        } else if (next.cells().isEmpty()) {
            store.delete(rows.key(rowKey));
        } else if (!next.hasLiveCells()) {
            // Only a write to this very row needs its tombstones, so no scan has to step over them.
            store.putUnlisted(rows.key(rowKey), encode(next));
        } else if (stored.cells().isEmpty()) {
            store.insert(rows.key(rowKey), encode(next));
        } else {
            store.put(rows.key(rowKey), encode(next));
        }
        expiry.move(rowKey, Aging.nextDeadline(stored), Aging.nextDeadline(next));
        dependents.follow(stored, next);
    }

    /** Writes a row from a backup, as time has left it. */
    public void restore(Row saved) {
        replace(load(saved.key()), tidy(Aging.expire(saved, clock.seconds())));
    }

    /** Deletes row by row, in bounded memory, all but those that the caller will merge itself. */
    public void deleteRange(KeyRange range, long timestamp, Predicate<RowKey> spared) {
        try (Snapshot draft = store.draft()) {
            tombstones.add(draft, partitionOf(range), range, timestamp);
            for (Cursor cursor = cursor(draft, range); cursor.next(); ) {
                Row stored = rowAt(cursor);
                Row next = RowUpdate.deleteUpTo(table, tidy(stored), timestamp);
                if (next.cells().size() < stored.cells().size() && !spared.test(stored.key())) {
                    replace(stored, next);
                }
            }
        }
    }

    /** The highest timestamp in the range's live rows. */
    public long latestIn(KeyRange range) {
        long latest = RowUpdate.NOT_DELETED;
        try (Snapshot draft = store.draft()) {
            for (Cursor cursor = cursor(draft, range); cursor.next(); ) {
                latest = Math.max(latest, RowUpdate.latest(tidy(rowAt(cursor)).cells()));
            }
        }
        return latest;
    }

    /** The first live row that passes the test, never the static row. */
    public Optional<Row> firstLiveRow(byte[] partition, Predicate<Row> wanted) {
        try (Snapshot draft = store.draft()) {
            for (Cursor cursor = cursor(draft, KeyRange.prefixed(partition)); cursor.next(); ) {
                Row row = rowAt(cursor);
                if (!row.key().isStatic() && row.isLive(table) && wanted.test(row)) {
                    return Optional.of(tidy(row));
                }
            }
        }
        return Optional.empty();
    }

    public void expireDue() {
        long now = clock.seconds();
        expiry.drain(now, rowKey -> {
            byte[] value = requireNonNull(store.get(rows.key(rowKey)), "The expiry queue names a row that is gone");
            Row stored = StoredRow.decode(rowKey, value);
            replace(stored, tidy(Aging.expire(stored, now)));
        });
    }

    public static byte[] partitionOf(KeyRange range) {
        return Arrays.copyOf(range.start(), RowKey.partitionEnd(range.start(), 0));
    }

    private Cursor cursor(Snapshot draft, KeyRange range) {
        return draft.prefixCursor(rows.key(partitionOf(range)), rows.key(range.start()), rows.key(range.end()), false);
    }

    private Row rowAt(Cursor cursor) {
        return StoredRow.decode(rows.suffix(cursor.keyBuffer(), cursor.keyLength()), cursor.value());
    }

    private byte[] encode(Row row) {
        byte[] value = StoredRow.encode(row, scratch);
        if (value.length > SCRATCH_BYTES) {
            scratch = new ByteWriter();
        }
        return value;
    }
}
