package io.manto.storage.shard.table;

import io.manto.core.bytes.Bytes;
import io.manto.core.row.Cell;
import io.manto.storage.layout.Area;
import io.manto.storage.layout.Section;
import io.manto.storage.store.Cursor;
import io.manto.storage.store.Snapshot;
import io.manto.storage.store.Store;
import java.util.Arrays;
import java.util.function.Consumer;

/** A table's rows that have a cell with a TTL, each once, under its earliest deadline. */
final class ExpiryQueue {
    private final Store store;
    private final Section section;

    /** Nothing is due before this second. Scans start here, which spares them the entries deleted so far. */
    private long nextDue;

    /** The queue has been drained up to {@code nowSeconds}. */
    ExpiryQueue(Store store, int storageId, long nowSeconds) {
        this.store = store;
        this.section = new Section(storageId, Area.EXPIRY);
        this.nextDue = firstFrom(nowSeconds);
    }

    long nextDue() {
        return nextDue;
    }

    /** Either deadline may be {@link Cell#NEVER}. */
    void move(byte[] rowKey, long from, long to) {
        if (from != to && from != Cell.NEVER) {
            store.delete(entry(from, rowKey));
        }
        if (from != to && to != Cell.NEVER) {
            store.insert(entry(to, rowKey), Bytes.EMPTY);
            nextDue = Math.min(nextDue, to);
        }
    }

    /** Gives the key of each row that is due. The caller must {@link #move} it. */
    void drain(long nowSeconds, Consumer<byte[]> expire) {
        if (nextDue > nowSeconds) {
            return;
        }
        int rowKeyStart = section.prefix().length + Long.BYTES;
        try (Snapshot draft = store.draft()) {
            Cursor due = draft.cursor(entry(nextDue, Bytes.EMPTY), entry(nowSeconds + 1, Bytes.EMPTY), false);
            while (due.next()) {
                expire.accept(Arrays.copyOfRange(due.keyBuffer(), rowKeyStart, due.keyLength()));
            }
        }
        nextDue = firstFrom(nowSeconds + 1);
    }

    private long firstFrom(long seconds) {
        try (Snapshot draft = store.draft()) {
            Cursor cursor = draft.cursor(entry(seconds, Bytes.EMPTY), section.end(), false);
            return cursor.next() ? Bytes.longAt(cursor.keyBuffer(), section.prefix().length) : Cell.NEVER;
        }
    }

    private byte[] entry(long deadline, byte[] rowKey) {
        return section.newKey().writeLong(deadline).writeRaw(rowKey).toArray();
    }
}
