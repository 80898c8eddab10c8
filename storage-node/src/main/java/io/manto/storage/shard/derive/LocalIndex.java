package io.manto.storage.shard.derive;

import static java.util.Arrays.compareUnsigned;

import io.manto.core.bytes.Bytes;
import io.manto.core.error.MantoException;
import io.manto.core.index.IndexTerms;
import io.manto.core.key.RowKey;
import io.manto.core.row.KeyText;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.storage.layout.IndexSection;
import io.manto.storage.store.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps a local or partition index in step with its table: it writes the difference of a row's terms. */
final class LocalIndex {
    private final Store store;
    private final Table table;
    private final Index index;
    private final Column column;
    private final IndexSection entries;
    private final Derivation derivation;

    LocalIndex(Store store, Table table, Index index, Derivation derivation) {
        this.store = store;
        this.table = table;
        this.index = index;
        this.column = table.column(index.columnId());
        this.entries = new IndexSection(index);
        this.derivation = derivation;
    }

    /** Null stands for no live row. */
    void follow(RowKey key, @Nullable Row before, @Nullable Row after) {
        boolean unchanged = before != null && after != null && LiveCells.sameValue(column, before, after);
        if (!unchanged && derivation.follows(key)) {
            writeDifference(key.bytes(), terms(before), terms(after));
        }
    }

    void backfill(Row row) {
        writeDifference(row.key().bytes(), List.of(), terms(row));
    }

    private List<byte[]> terms(@Nullable Row row) {
        if (row == null) {
            return List.of();
        }
        try {
            return IndexTerms.of(table, index, row);
        } catch (RuntimeException e) {
            derivation.fail(KeyText.blame(MantoException.from(e).getMessage(), table, row.key()));
            return List.of();
        }
    }

    private void writeDifference(byte[] rowKey, List<byte[]> before, List<byte[]> after) {
        int i = 0;
        int j = 0;
        while (i < before.size() || j < after.size()) {
            int order = i == before.size() ? 1 : j == after.size() ? -1 : compareUnsigned(before.get(i), after.get(j));
            if (order < 0) {
                store.delete(entries.entry(before.get(i++), rowKey));
            } else if (order > 0) {
                store.insert(entries.entry(after.get(j++), rowKey), Bytes.EMPTY);
            } else {
                i++;
                j++;
            }
        }
    }
}
