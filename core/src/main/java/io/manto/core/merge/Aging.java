package io.manto.core.merge;

import io.manto.core.row.Cell;
import io.manto.core.row.Row;
import io.manto.core.schema.Table;
import java.util.ArrayList;
import java.util.List;

/** What time does to a row. All times are in seconds since the epoch. */
public final class Aging {
    private Aging() {}

    /** When the first of the row's live cells expires, or {@link Cell#NEVER}. */
    public static long nextDeadline(Row row) {
        long next = Cell.NEVER;
        List<Cell> cells = row.cells();
        for (int i = 0; i < cells.size(); i++) {
            if (cells.get(i).isLive()) {
                next = Math.min(next, cells.get(i).deadline());
            }
        }
        return next;
    }

    /** Turns what has expired into tombstones. As in Cassandra, their gc grace runs from when the cell was written. */
    public static Row expire(Row row, long now) {
        List<Cell> cells = new ArrayList<>(row.cells());
        cells.replaceAll(cell -> cell.isLive() && cell.deadline() <= now
                ? new Cell(cell.columnId(), cell.path(), null, cell.timestamp(), 0, cell.deadline() - cell.ttl())
                : cell);
        return new Row(row.key(), cells);
    }

    /**
     * Without the cells of dropped columns, and without tombstones made before {@code horizon}. Every write starts from
     * this, so it cannot matter whether a merge in the store has purged those tombstones yet.
     */
    public static Row tidy(Table table, Row row, long horizon) {
        if (row.cells().isEmpty()) {
            return row;
        }
        List<Cell> kept = new ArrayList<>(row.cells().size());
        for (Cell cell : row.cells()) {
            boolean dropped = cell.columnId() >= 0 && table.findColumn(cell.columnId()) == null;
            if (!dropped && (cell.isLive() || cell.deadline() >= horizon)) {
                kept.add(cell);
            }
        }
        return new Row(row.key(), kept);
    }
}
