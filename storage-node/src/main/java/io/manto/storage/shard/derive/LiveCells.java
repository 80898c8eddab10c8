package io.manto.storage.shard.derive;

import io.manto.core.row.Cell;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import java.util.Arrays;
import java.util.List;

/** Compares what two versions of a row hold in one column, tombstones apart. */
final class LiveCells {
    private LiveCells() {}

    static boolean sameValue(Column column, Row before, Row after) {
        return same(column, before, after, false);
    }

    /** Also what WRITETIME and TTL show. */
    static boolean sameValueAndTimes(Column column, Row before, Row after) {
        return same(column, before, after, true);
    }

    private static boolean same(Column column, Row before, Row after, boolean withTimes) {
        if (column.isPrimaryKey()) {
            return true;
        }
        List<Cell> left = before.cells(column.id());
        List<Cell> right = after.cells(column.id());
        int i = nextLive(left, 0);
        int j = nextLive(right, 0);
        while (i < left.size() && j < right.size() && same(left.get(i), right.get(j), withTimes)) {
            i = nextLive(left, i + 1);
            j = nextLive(right, j + 1);
        }
        return i == left.size() && j == right.size();
    }

    private static boolean same(Cell left, Cell right, boolean withTimes) {
        return Arrays.equals(left.value(), right.value())
                && Arrays.equals(left.path(), right.path())
                && (!withTimes || (left.timestamp() == right.timestamp() && left.deadline() == right.deadline()));
    }

    private static int nextLive(List<Cell> cells, int from) {
        int index = from;
        while (index < cells.size() && !cells.get(index).isLive()) {
            index++;
        }
        return index;
    }
}
