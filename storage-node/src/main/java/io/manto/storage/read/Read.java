package io.manto.storage.read;

import io.manto.core.bytes.Bytes;
import io.manto.core.error.ErrorCode;
import io.manto.core.key.KeyRange;
import io.manto.core.read.ReadRequest;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.storage.store.Snapshot;
import org.jspecify.annotations.Nullable;

/** What the parts of one read share. */
record Read(Snapshot snapshot, Table table, ReadRequest request, Direction direction, Rows rows, Work work) {
    static Read of(Snapshot snapshot, Table table, ReadRequest request, Work work) {
        Direction direction = request.shape().reversed() ? Direction.REVERSE : Direction.FORWARD;
        Rows rows = new Rows(snapshot, table, request.shape().staticRows(), work);
        return new Read(snapshot, table, request, direction, rows, work);
    }

    /** The most rows that it could use. */
    long wanted() {
        long affordable = Work.DEFAULT_BUDGET / Work.ROW_COST;
        return request.aggregates().isEmpty()
                ? Math.max(1, Math.min(request.window().limit(), affordable))
                : affordable;
    }

    Index index(int storageId) {
        Index index = table.findIndexByStorageId(storageId);
        if (index == null || index.kind() == Index.Kind.GLOBAL) {
            throw ErrorCode.SCHEMA_CHANGED.exception("An index of %s has been dropped or rebuilt", table);
        }
        return index;
    }

    boolean isOnStaticColumn(Index index) {
        return table.column(index.columnId()).isStatic();
    }

    /** The entries for a range of rows; null if it is a partition index and the range is not within one partition. */
    @Nullable
    Entries entries(Index index, KeyRange keys) {
        byte[] partition = index.kind() == Index.Kind.PARTITION ? Partitions.containing(keys) : Bytes.EMPTY;
        return partition == null ? null : new Entries(snapshot, index, partition, work);
    }
}
