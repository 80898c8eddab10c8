package io.manto.storage.shard;

import io.manto.core.bytes.ByteWriter;
import io.manto.core.command.DerivedWrite;
import io.manto.core.row.Row;
import io.manto.core.schema.Table;
import io.manto.storage.layout.Area;
import io.manto.storage.layout.Section;
import io.manto.storage.layout.StoredRow;
import io.manto.storage.store.Store;

/** A view's rows on this shard. They follow the log's order alone, so nothing is merged and a delete leaves no trace. */
final class StoredView {
    private final Store store;
    private final Section rows;
    private final Groups groups;
    private final Derivation derivation;

    StoredView(Store store, Table base, Table view, Derivation derivation) {
        this.store = store;
        this.rows = new Section(view.storageId(), Area.ROWS);
        this.groups = new Groups(store, base, view);
        this.derivation = derivation;
    }

    void put(Row row) {
        store.put(rows.key(row.key().bytes()), StoredRow.encode(row, new ByteWriter(256)));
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
            derivation.fail(failed.reason());
        }
    }
}
