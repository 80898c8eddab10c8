package io.manto.storage.node;

import io.manto.core.command.Footprint;
import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;
import io.manto.core.read.ReadRequest;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.schema.ViewDefinition;
import java.util.Arrays;
import java.util.List;

/** The {@link Footprint} of the writes on which each kind of call depends. */
final class Footprints {
    private Footprints() {}

    static int ofRead(Schema schema, ReadRequest request) {
        Table table = schema.findByStorageId(request.storageId());
        List<KeyRange> ranges = request.ranges();
        if (table == null || ranges.isEmpty()) {
            return Footprint.EVERYTHING;
        }
        int id = table.isView() ? table.storageId() : table.id();
        byte[] start = ranges.get(0).start();
        return Arrays.mismatch(start, ranges.get(ranges.size() - 1).end()) >= Long.BYTES && start.length >= Long.BYTES
                ? Footprint.ofPartition(id, RowKey.token(start))
                : Footprint.ofAll(id);
    }

    /** Of the table that feeds this view or global index. */
    static int ofBaseTable(Schema schema, int storageId) {
        Table table = schema.findByStorageId(storageId);
        if (table == null) {
            return Footprint.EVERYTHING;
        }
        ViewDefinition view = table.view();
        return Footprint.ofAll(view == null ? table.id() : view.baseTableId());
    }
}
