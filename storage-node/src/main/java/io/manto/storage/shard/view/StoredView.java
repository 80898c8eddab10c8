package io.manto.storage.shard.view;

import static io.manto.core.type.ScalarType.ASCII;
import static io.manto.core.type.ScalarType.BIGINT;
import static io.manto.core.type.ScalarType.BLOB;
import static io.manto.core.type.ScalarType.DATE;
import static io.manto.core.type.ScalarType.INET;
import static io.manto.core.type.ScalarType.INT;
import static io.manto.core.type.ScalarType.SMALLINT;
import static io.manto.core.type.ScalarType.TEXT;
import static io.manto.core.type.ScalarType.TIME;
import static io.manto.core.type.ScalarType.TIMESTAMP;
import static io.manto.core.type.ScalarType.TIMEUUID;
import static io.manto.core.type.ScalarType.TINYINT;
import static io.manto.core.type.ScalarType.UUID;

import io.manto.core.bytes.ByteWriter;
import io.manto.core.command.DerivedWrite;
import io.manto.core.row.KeyText;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.CqlType;
import io.manto.storage.layout.Area;
import io.manto.storage.layout.Section;
import io.manto.storage.layout.StoredRow;
import io.manto.storage.shard.derive.Derivation;
import io.manto.storage.store.Store;
import java.util.Set;

/** A view's rows on this shard. They follow the log's order alone, so nothing is merged and a delete leaves no trace. */
public final class StoredView {
    /** The types whose values are equal only if their bytes are. */
    private static final Set<CqlType> SPELLED_ONE_WAY =
            Set.of(ASCII, TEXT, BLOB, TINYINT, SMALLINT, INT, BIGINT, TIMESTAMP, DATE, TIME, UUID, TIMEUUID, INET);

    private final Store store;
    private final Section rows;

    private final Table view;
    private final Groups groups;
    private final Derivation derivation;
    /** The decimals 1.0 and 1.00 are two partition keys but one clustering value, so a view has no room for both. */
    private final boolean keysMayClash;

    public StoredView(Store store, Table base, Table view, Derivation derivation) {
        this.store = store;
        this.rows = new Section(view.storageId(), Area.ROWS);

        this.view = view;
        this.groups = new Groups(store, base, view);
        this.derivation = derivation;
        this.keysMayClash = view.clustering().stream()
                .anyMatch(column -> base.column(column.id()).kind() == Column.Kind.PARTITION_KEY
                        && !SPELLED_ONE_WAY.contains(column.type()));
    }

    /** A new key is inserted as such, so that a row whose key changes all the time leaves no trail of tombstones. */
    public void put(Row row, boolean added) {
        byte[] key = rows.key(row.key().bytes());
        byte[] value = StoredRow.encode(row, new ByteWriter(256));
        if (!added) {
            store.put(key, value);
        } else if (keysMayClash && store.get(key) != null) {
            derivation.fail(KeyText.blame("Two partitions of the table have keys that sort as equal", view, row.key()));
        } else {
            store.insert(key, value);
        }
    }

    public void delete(byte[] rowKey) {
        store.delete(rows.key(rowKey));
    }

    public void contribute(DerivedWrite.Contribution contribution, long timestamp) {
        if (derivation.failure() != null) {
            return;
        }
        Groups.Result result = groups.apply(contribution, timestamp);
        if (result instanceof Groups.Result.Updated updated) {
            put(updated.row(), updated.added());
        } else if (result instanceof Groups.Result.Emptied) {
            delete(contribution.group().bytes());
        } else if (result instanceof Groups.Result.Failed failed) {
            derivation.fail(KeyText.blame(failed.reason(), view, contribution.group()));
        }
    }
}
