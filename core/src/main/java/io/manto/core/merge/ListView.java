package io.manto.core.merge;

import io.manto.core.row.Cell;
import io.manto.core.type.Values;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A list as one statement's edits see it: as it was stored, with that statement's earlier edits applied. So, as in
 * Cassandra, {@code DELETE l[0], l[1]} deletes the first element and the third.
 */
final class ListView {
    private final int columnId;
    private final SortedMap<Long, Cell> live = new TreeMap<>();
    private int seen;

    /** The statement's own cells start at {@code firstWritten}, among those that its command writes. */
    ListView(int columnId, List<Cell> stored, int firstWritten) {
        this.columnId = columnId;
        this.seen = firstWritten;
        stored.forEach(this::apply);
    }

    /** The live elements, in order. */
    Collection<Cell> elements(List<Cell> written) {
        for (; seen < written.size(); seen++) {
            apply(written.get(seen));
        }
        return live.values();
    }

    private void apply(Cell cell) {
        byte[] path = cell.path();
        if (cell.columnId() != columnId || path == null) {
            return;
        }
        if (cell.isLive()) {
            live.put(Values.toLong(path), cell);
        } else {
            live.remove(Values.toLong(path));
        }
    }
}
