package io.manto.storage.shard;

import static java.util.Objects.requireNonNull;

import io.manto.core.bytes.ByteWriter;
import io.manto.core.command.DerivedWrite;
import io.manto.core.key.RowKey;
import io.manto.core.row.KeyText;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.storage.layout.Area;
import io.manto.storage.layout.Section;
import io.manto.storage.layout.StoredRow;
import io.manto.storage.store.Store;
import java.util.Arrays;

/** A view's rows on this shard. They follow the log's order alone, so nothing is merged and a delete leaves no trace. */
final class StoredView {
    private final Store store;
    private final Section rows;
    private final Table base;
    private final Table view;
    private final Groups groups;
    private final Derivation derivation;

    StoredView(Store store, Table base, Table view, Derivation derivation) {
        this.store = store;
        this.rows = new Section(view.storageId(), Area.ROWS);
        this.base = base;
        this.view = view;
        this.groups = new Groups(store, base, view);
        this.derivation = derivation;
    }

    /** A new key is inserted as such, so that a row whose key changes all the time leaves no trail of tombstones. */
    void put(Row row) {
        byte[] key = rows.key(row.key().bytes());
        byte[] value = StoredRow.encode(row, new ByteWriter(256));
        byte[] stored = store.get(key);
        if (stored == null) {
            store.insert(key, value);
        } else if (comesFromAnotherPartition(stored, row.key())) {
            derivation.fail(KeyText.blame("Two partitions of the table have keys that sort as equal", view, row.key()));
        } else {
            store.put(key, value);
        }
    }

    /** The decimals 1.0 and 1.00 are two partition keys but one clustering value, so the view has no room for both. */
    private boolean comesFromAnotherPartition(byte[] stored, RowKey key) {
        if (requireNonNull(view.view()).grouped()) {
            return false;
        }
        RowKey other = StoredRow.decodeKey(key.bytes(), stored);
        for (Column column : view.clustering()) {
            if (base.column(column.id()).kind() == Column.Kind.PARTITION_KEY
                    && !Arrays.equals(
                            key.clusteringValue(column.position()), other.clusteringValue(column.position()))) {
                return true;
            }
        }
        return false;
    }

    void delete(byte[] rowKey) {
        store.delete(rows.key(rowKey));
    }

    void contribute(DerivedWrite.Contribution contribution, long timestamp) {
        if (derivation.failure() != null) {
            return;
        }
        Groups.Result result = groups.apply(contribution, timestamp);
        if (result instanceof Groups.Result.Updated updated) {
            put(updated.row());
        } else if (result instanceof Groups.Result.Emptied) {
            delete(contribution.group().bytes());
        } else if (result instanceof Groups.Result.Failed failed) {
            derivation.fail(KeyText.blame(failed.reason(), view, contribution.group()));
        }
    }
}
