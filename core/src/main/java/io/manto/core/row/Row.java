package io.manto.core.row;

import io.manto.core.bytes.Bytes;
import io.manto.core.key.RowKey;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A row with all that has happened to it applied: a cell that is here and has a value is live, whatever the clock
 * says. The shard removes what a delete covers, and turns what expires into tombstones.
 *
 * <p>The cells are sorted by column id, and a column's by path: none first, then in the order of the path's type. So the
 * row's {@link Cell#DELETION} and {@link Cell#LIVENESS} come first, if it has them.
 */
public record Row(RowKey key, List<Cell> cells) {
    public static Row empty(RowKey key) {
        return new Row(key, List.of());
    }

    /** A live row that holds each column's value, with no history. */
    public static Row of(Table table, Function<Column, byte @Nullable []> values) {
        List<Cell> cells = new ArrayList<>(List.of(Cell.of(Cell.LIVENESS, Bytes.EMPTY, 0)));
        for (Column column : table.columns()) {
            byte[] value = column.isPrimaryKey() ? null : values.apply(column);
            if (value != null && column.type().isMultiCell()) {
                Elements.split(
                        column.type(),
                        value,
                        (path, element) -> cells.add(new Cell(column.id(), path, element, 0, 0, Cell.NEVER)));
            } else if (value != null) {
                cells.add(Cell.of(column.id(), value, 0));
            }
        }
        cells.sort(Comparator.comparingInt(Cell::columnId));
        byte[][] partition = table.partitionKey().stream().map(values).toArray(byte[][]::new);
        byte[][] clustering = table.clustering().stream().map(values).toArray(byte[][]::new);
        return new Row(RowKey.of(table, partition, clustering), cells);
    }

    /** Whether a query returns it. */
    public boolean isLive(Table table) {
        for (int i = 0; i < cells.size(); i++) {
            Cell cell = cells.get(i);
            if (cell.isLive() && (cell.columnId() == Cell.LIVENESS || table.findColumn(cell.columnId()) != null)) {
                return true;
            }
        }
        return false;
    }

    /** Whether it is more than tombstones, counting the cells of dropped columns. */
    public boolean hasLiveCells() {
        for (int i = 0; i < cells.size(); i++) {
            if (cells.get(i).isLive()) {
                return true;
            }
        }
        return false;
    }

    /** The column's value as a client gets it, with the elements of a collection or user type put together. */
    public byte @Nullable [] value(Column column) {
        return switch (column.kind()) {
            case PARTITION_KEY -> key.partitionValue(column.position());
            case CLUSTERING -> key.clusteringValue(column.position());
            case STATIC, REGULAR -> {
                if (column.type().isMultiCell()) {
                    yield Elements.assemble(column.type(), cells(column.id()));
                }
                Cell cell = cell(column.id());
                yield cell == null ? null : cell.value();
            }
        };
    }

    /** The column's first cell, live or not. */
    public @Nullable Cell cell(int columnId) {
        int first = firstAtOrAfter(columnId);
        return first < cells.size() && cells.get(first).columnId() == columnId ? cells.get(first) : null;
    }

    /** The column's cells, live or not. */
    public List<Cell> cells(int columnId) {
        return cells.subList(firstAtOrAfter(columnId), firstAtOrAfter(columnId + 1));
    }

    /** This row as a query sees it, with the live cells of its partition's static row. */
    public Row withStatics(Row statics) {
        List<Cell> joined = new ArrayList<>(cells);
        for (Cell cell : statics.cells) {
            if (cell.columnId() >= 0 && cell.isLive()) {
                joined.add(cell);
            }
        }
        joined.sort(Comparator.comparingInt(Cell::columnId));
        return new Row(key, joined);
    }

    private int firstAtOrAfter(int columnId) {
        int low = 0;
        int high = cells.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (cells.get(middle).columnId() < columnId) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
