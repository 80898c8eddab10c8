package io.manto.storage.node;

import io.manto.core.command.Footprint;
import io.manto.core.key.KeyRange;
import io.manto.core.read.ReadRequest;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.schema.ViewDefinition;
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
        return Footprint.ofRanges(table.isView() ? table.storageId() : table.id(), ranges);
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
