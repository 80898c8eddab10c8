package io.manto.core.merge;

import io.manto.core.row.Cell;
import io.manto.core.row.Elements;
import io.manto.core.schema.Table;
import io.manto.core.type.ScalarType;
import java.util.ArrayList;
import java.util.List;

/** Merges new cells into a row's in one pass, leaving out whatever a range, row or column tombstone covers. */
final class CellMerge {
    private final Table table;
    private final List<Cell> merged;
    private long rowDeletedAt;
    private int deletedColumnId = Cell.DELETION;
    private long columnDeletedAt;

    private CellMerge(Table table, long rangeDeletedAt, int capacity) {
        this.table = table;
        this.merged = new ArrayList<>(capacity);
        this.rowDeletedAt = rangeDeletedAt;
    }

    /** {@code written} is in any order, may hold several versions of a cell, and is sorted in place. */
    static List<Cell> merge(Table table, List<Cell> stored, List<Cell> written, long rangeDeletedAt) {
        CellMerge merge = new CellMerge(table, rangeDeletedAt, stored.size() + written.size());
        written.sort(merge::compare);
        int nextStored = 0;
        int nextWritten = 0;
        while (nextStored < stored.size() || nextWritten < written.size()) {
            boolean storedFirst = nextWritten == written.size()
                    || (nextStored < stored.size()
                            && merge.compare(stored.get(nextStored), written.get(nextWritten)) <= 0);
            Cell first = storedFirst ? stored.get(nextStored++) : written.get(nextWritten++);
            Cell winner = merge.isCovered(first) ? null : first;
            while (nextWritten < written.size() && merge.compare(first, written.get(nextWritten)) == 0) {
                Cell rival = written.get(nextWritten++);
                if (!merge.isCovered(rival)) {
                    winner = winner == null ? rival : merge.reconcile(winner, rival);
                }
            }
            if (winner != null) {
                merge.keep(winner);
            }
        }
        return merge.merged;
    }

    /** The order of {@link Row#cells}, which puts each tombstone before the cells that it may cover. */
    private int compare(Cell left, Cell right) {
        if (left.columnId() != right.columnId()) {
            return Integer.compare(left.columnId(), right.columnId());
        }
        byte[] leftPath = left.path();
        byte[] rightPath = right.path();
        if (leftPath == null || rightPath == null) {
            return Boolean.compare(leftPath != null, rightPath != null);
        }
        return Elements.pathType(table.column(left.columnId()).type()).compare(leftPath, rightPath);
    }

    private boolean isCovered(Cell cell) {
        return cell.timestamp() <= rowDeletedAt
                || (cell.columnId() == deletedColumnId && cell.path() != null && cell.timestamp() <= columnDeletedAt);
    }

    private Cell reconcile(Cell left, Cell right) {
        boolean counter = left.columnId() >= 0 && table.column(left.columnId()).type() == ScalarType.COUNTER;
        return counter ? Reconciliation.ofCounters(left, right) : Reconciliation.ofValues(left, right);
    }

    private void keep(Cell cell) {
        merged.add(cell);
        if (cell.columnId() == Cell.DELETION) {
            rowDeletedAt = cell.timestamp();
        } else if (cell.path() == null && !cell.isLive()) {
            deletedColumnId = cell.columnId();
            columnDeletedAt = cell.timestamp();
        }
    }
}
