package io.manto.core.merge;

import io.manto.core.row.Cell;
import io.manto.core.type.Values;
import java.util.List;

/** Hands out the paths of a list's new elements: beyond all that the list has, in log order whatever the timestamps. */
final class ListPositions {
    private long first;
    private long end;

    ListPositions(List<Cell> cells) {
        for (Cell cell : cells) {
            byte[] path = cell.path();
            if (path != null) {
                first = Math.min(first, Values.toLong(path));
                end = Math.max(end, Values.toLong(path) + 1);
            }
        }
    }

    /** The first of {@code count} positions after all others. */
    long append(int count) {
        end += count;
        return end - count;
    }

    /** The first of {@code count} positions before all others. */
    long prepend(int count) {
        first -= count;
        return first;
    }
}
