package io.manto.storage.read;

import io.manto.core.bytes.Bytes;
import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;
import io.manto.core.row.Row;
import io.manto.core.schema.Table;
import io.manto.storage.layout.Area;
import io.manto.storage.layout.Section;
import io.manto.storage.layout.StoredRow;
import io.manto.storage.store.Cursor;
import io.manto.storage.store.Snapshot;
import org.jspecify.annotations.Nullable;

/** A table's rows in a snapshot, as a query sees them: only the live ones, with their partition's static cells. */
final class Rows {
    private final Snapshot snapshot;
    private final Table table;
    private final Section section;
    private final boolean staticRows;
    private final Work work;
    /** The static row that was last needed, and its partition. */
    private @Nullable Row statics;

    private byte @Nullable [] staticsPartition;

    Rows(Snapshot snapshot, Table table, boolean staticRows, Work work) {
        this.snapshot = snapshot;
        this.table = table;
        this.section = new Section(table.storageId(), Area.ROWS);
        this.staticRows = staticRows;
        this.work = work;
    }

    Section section() {
        return section;
    }

    byte @Nullable [] stored(byte[] key) {
        return snapshot.get(section.key(key));
    }

    Cursor cursor(KeyRange range, Direction direction) {
        byte[] partition = Partitions.containing(range);
        byte[] start = section.key(range.start());
        byte[] end = section.key(range.end());
        return partition == null
                ? snapshot.cursor(start, end, direction.isReverse())
                : snapshot.prefixCursor(section.key(partition), start, end, direction.isReverse());
    }

    long estimate(KeyRange range) {
        return snapshot.estimate(section.key(range.start()), section.key(range.end()))
                .entries();
    }

    /** The row that a query gets for this entry, if any. */
    @Nullable
    Row resolve(byte[] key, byte @Nullable [] stored) {
        Row row = decode(key, stored);
        if (row == null || !table.hasStatics()) {
            return row;
        }
        boolean isStatic = row.key().isStatic();
        if (isStatic || staticsPartition == null || !Bytes.startsWith(key, staticsPartition)) {
            staticsPartition = row.key().partitionPrefix();
            statics = isStatic ? row : readStatics(staticsPartition);
        }
        if (isStatic) {
            return staticRows && !hasRowsAfter(row.key()) ? row : null;
        }
        return statics == null ? row : row.withStatics(statics);
    }

    private @Nullable Row readStatics(byte[] partition) {
        byte[] key = RowKey.ofStatic(partition).bytes();
        byte[] stored = stored(key);
        return stored == null ? null : decode(key, stored);
    }

    private boolean hasRowsAfter(RowKey staticKey) {
        KeyRange others = new KeyRange(KeyRange.after(staticKey.bytes()), KeyRange.after(staticKey.partitionPrefix()));
        Cursor cursor = cursor(others, Direction.FORWARD);
        while (cursor.next()) {
            if (decode(section.suffix(cursor.keyBuffer(), cursor.keyLength()), cursor.value()) != null) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Row decode(byte[] key, byte @Nullable [] stored) {
        work.countRow(stored == null ? 0 : stored.length);
        if (stored == null || !StoredRow.hasLiveCells(stored)) {
            return null;
        }
        Row row = StoredRow.decode(key, stored);
        return row.isLive(table) ? row : null;
    }
}
