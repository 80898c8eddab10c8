package io.manto.core.merge;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.row.Cell;
import io.manto.core.row.Row;
import java.util.List;

/** Keeps a row small enough for its shard to change it, now and on every replay. */
public final class RowSize {
    private RowSize() {}

    /** Throws {@code INVALID} if the row has grown and is over the limit. So a full row can always be made smaller. */
    public static void checkGrowth(Row before, Row after) {
        long bytes = of(after);
        if (bytes > Limits.ROW_BYTES && bytes > of(before)) {
            throw ErrorCode.INVALID.exception(
                    "Row too large: it would have %d bytes in %d cells, and the limit is %d. Deleted elements count"
                            + " for gc_grace_seconds, or until their whole collection is overwritten",
                    bytes, after.cells().size(), Limits.ROW_BYTES);
        }
    }

    static boolean isOverLimit(Row row) {
        return of(row) > Limits.ROW_BYTES;
    }

    private static long of(Row row) {
        List<Cell> cells = row.cells();
        long bytes = (long) Limits.CELL_BYTES * cells.size();
        for (int i = 0; i < cells.size(); i++) {
            byte[] path = cells.get(i).path();
            byte[] value = cells.get(i).value();
            bytes += (path == null ? 0 : path.length) + (value == null ? 0 : value.length);
        }
        return bytes;
    }
}
