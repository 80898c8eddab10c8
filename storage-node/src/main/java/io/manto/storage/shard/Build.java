package io.manto.storage.shard;

import io.manto.core.row.Row;
import io.manto.storage.layout.Section;
import io.manto.storage.layout.StoredRow;
import io.manto.storage.store.Cursor;
import io.manto.storage.store.Snapshot;
import io.manto.storage.store.Store;
import java.util.function.Consumer;

/** Fills an index or view from the rows that its table already has, a step at a time. */
record Build(Derivation derivation, Section rows, Consumer<Row> backfill) {
    private static final int STEP_BYTES = 2 << 20;

    /** Only live rows count towards a step's size, since replicas purge dead ones at different times. */
    void step(Store store, int stepRows) {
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
                if (!StoredRow.hasLiveCells(value)) {
                    continue;
                }
                byte[] rowKey = rows.suffix(cursor.keyBuffer(), cursor.keyLength());
                if (count == stepRows || bytes >= STEP_BYTES) {
                    derivation.moveCursor(rowKey);
                    return;
                }
                backfill.accept(StoredRow.decode(rowKey, value));
                count++;
                bytes += value.length;
            }
        }
        derivation.moveCursor(null);
    }
}
