package io.manto.storage.shard.derive;

import io.manto.storage.layout.Section;
import io.manto.storage.layout.StoredRow;
import io.manto.storage.store.Cursor;
import io.manto.storage.store.Snapshot;
import io.manto.storage.store.Store;

/** Fills an index or view from the rows that its table already has, a step at a time. */
public record Build(Derivation derivation, Section rows, Backfill backfill) {
    private static final int STEP_BYTES = 2 << 20;

    /** A cursor gives only live rows, so replicas take the same steps whenever they purge dead ones. */
    public void step(Store store, int stepRows) {
        byte[] from = derivation.cursor();
        if (from == null) {
            return;
        }
        int count = 0;
        long bytes = 0;
        try (Snapshot draft = store.draft()) {
            Cursor cursor = draft.cursor(rows.key(from), rows.end(), false);
            while (derivation.failure() == null && cursor.next()) {
                byte[] value = cursor.value();

                byte[] rowKey = rows.suffix(cursor.keyBuffer(), cursor.keyLength());
                if (count == stepRows || bytes >= STEP_BYTES) {
                    derivation.moveCursor(rowKey);
                    return;
                }
                backfill.add(StoredRow.decode(rowKey, value));
                count++;
                bytes += value.length;
            }
        }
        if (derivation.failure() == null) {
            derivation.moveCursor(null);
            backfill.end();
        }
    }
}
