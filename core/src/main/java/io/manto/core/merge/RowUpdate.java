package io.manto.core.merge;

import io.manto.core.bytes.Bytes;
import io.manto.core.command.Edit;
import io.manto.core.command.Mutation;
import io.manto.core.error.ErrorCode;
import io.manto.core.row.Cell;
import io.manto.core.row.Elements;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.Composites;
import io.manto.core.type.ListType;
import io.manto.core.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What one command does to one row. Edits become cells, each judged against the row as it was before the command, and
 * are then merged at once. So, as in Cassandra, the order of a batch's statements does not decide which wins.
 */
public final class RowUpdate {
    /** Below every timestamp. */
    public static final long NOT_DELETED = Long.MIN_VALUE;

    private final Table table;
    private Row before;
    private final long nowSeconds;
    private final List<Cell> written = new ArrayList<>();
    private @Nullable Map<Integer, ListPositions> lists;

    // Of the write that is being added.
    private long timestamp;
    private int ttl;
    private int firstWritten;
    private @Nullable Map<Integer, ListView> views;

    /** {@code before} has been through {@link Aging#tidy}. */
    public RowUpdate(Table table, Row before, long nowSeconds) {
        this.table = table;
        this.before = before;
        this.nowSeconds = nowSeconds;
    }

    /** The row after a range or partition delete. */
    public static Row deleteUpTo(Table table, Row row, long timestamp) {
        return new RowUpdate(table, row, 0).result(timestamp);
    }

    /** The highest timestamp that {@code write} must exceed for all of it to take effect on the row. */
    public static long timestampToBeat(Row row, Mutation.RowWrite write) {
        if (write.kind() == Mutation.RowWrite.Kind.DELETE) {
            return latest(row.cells());
        }
        long latest = latest(row.cells(Cell.DELETION));
        if (write.kind() == Mutation.RowWrite.Kind.INSERT) {
            latest = Math.max(latest, latest(row.cells(Cell.LIVENESS)));
        }
        for (Edit edit : write.edits()) {
            latest = Math.max(latest, latest(row.cells(edit.columnId())));
        }
        return latest;
    }

    /** The highest timestamp, or {@link #NOT_DELETED} if there are no cells. */
    public static long latest(List<Cell> cells) {
        long latest = NOT_DELETED;
        for (Cell cell : cells) {
            latest = Math.max(latest, cell.timestamp());
        }
        return latest;
    }

    /** Edits of columns that have since been dropped are left out. A list index that is out of bounds is INVALID. */
    public void add(Mutation.RowWrite write, long writeTimestamp) {
        timestamp = writeTimestamp;
        ttl = write.ttl();
        firstWritten = written.size();
        views = null;
        if (write.kind() == Mutation.RowWrite.Kind.DELETE) {
            write(Cell.DELETION, null, null);
        } else if (write.kind() == Mutation.RowWrite.Kind.INSERT && !write.key().isStatic()) {
            write(Cell.LIVENESS, null, Bytes.EMPTY);
        }
        List<Edit> edits = write.edits();
        for (int i = 0; i < edits.size(); i++) {
            Column column = table.findColumn(edits.get(i).columnId());
            if (column != null) {
                edit(column, edits.get(i));
            }
        }
    }

    /** The new row, without what a range tombstone of this timestamp covers. */
    public Row result(long rangeDeletedAt) {
        return new Row(before.key(), CellMerge.merge(table, before.cells(), written, rangeDeletedAt));
    }

    private void edit(Column column, Edit edit) {
        int id = column.id();
        if (edit instanceof Edit.Assign assign) {
            assign(column, assign.value());
        } else if (edit instanceof Edit.Delete) {
            write(id, null, null);
        } else if (edit instanceof Edit.Put put) {
            write(id, put.path(), put.value());
        } else if (edit instanceof Edit.Append append) {
            append(id, append.elements());
        } else if (edit instanceof Edit.Prepend prepend) {
            writeElements(id, positions(id).prepend(prepend.elements().size()), prepend.elements());
        } else if (edit instanceof Edit.SetAt setAt) {
            write(id, elementAt(id, setAt).path(), setAt.value());
        } else if (edit instanceof Edit.Discard discard) {
            discard(column, discard.elements());
        } else if (edit instanceof Edit.Increment increment) {
            written.add(Cell.of(id, Values.ofLong(increment.delta()), timestamp));
        }
    }

    private void assign(Column column, byte @Nullable [] value) {
        if (!column.type().isMultiCell()) {
            write(column.id(), null, value);
            return;
        }
        if (RowSize.isOverLimit(before)) {
            overwriteTies(column);
        }
        // Just below the new elements, so that it covers only the old ones.
        written.add(new Cell(column.id(), null, null, timestamp - 1, 0, nowSeconds));
        if (value != null && column.type() instanceof ListType) {
            append(column.id(), Composites.unpackElements(value));
        } else if (value != null) {
            Elements.split(column.type(), value, (path, element) -> write(column.id(), path, element));
        }
    }

    /** Whole values with one timestamp are merged, and would otherwise grow a row without bound and without refusal. */
    private void overwriteTies(Column column) {
        List<Cell> kept = new ArrayList<>(before.cells());
        kept.removeIf(cell -> cell.columnId() == column.id() && cell.isLive() && cell.timestamp() == timestamp);
        before = new Row(before.key(), kept);
    }

    private void append(int columnId, List<byte[]> elements) {
        writeElements(columnId, positions(columnId).append(elements.size()), elements);
    }

    private void writeElements(int columnId, long firstPosition, List<byte[]> elements) {
        for (int i = 0; i < elements.size(); i++) {
            write(columnId, Values.ofLong(firstPosition + i), elements.get(i));
        }
    }

    private ListPositions positions(int columnId) {
        if (lists == null) {
            lists = new HashMap<>();
        }
        return lists.computeIfAbsent(columnId, id -> new ListPositions(before.cells(id)));
    }

    private Collection<Cell> liveElements(int columnId) {
        if (views == null) {
            views = new HashMap<>();
        }
        return views.computeIfAbsent(columnId, id -> new ListView(id, before.cells(id), firstWritten))
                .elements(written);
    }

    private Cell elementAt(int columnId, Edit.SetAt edit) {
        Collection<Cell> live = liveElements(columnId);
        if (live.isEmpty()) {
            throw ErrorCode.INVALID.exception(
                    "Attempted to %s a list which is null",
                    edit.value() == null ? "delete an element from" : "set an element on");
        }
        if (edit.index() < 0 || edit.index() >= live.size()) {
            throw ErrorCode.INVALID.exception(
                    "List index %d out of bound, list has size %d", edit.index(), live.size());
        }
        return List.copyOf(live).get(edit.index());
    }

    private void discard(Column column, List<byte[]> elements) {
        Set<byte[]> unwanted = new TreeSet<>(Arrays::compareUnsigned);
        unwanted.addAll(elements);
        for (Cell cell : liveElements(column.id())) {
            if (unwanted.contains(cell.value())) {
                write(column.id(), cell.path(), null);
            }
        }
    }

    private void write(int columnId, byte @Nullable [] path, byte @Nullable [] value) {
        written.add(
                value == null
                        ? new Cell(columnId, path, null, timestamp, 0, nowSeconds)
                        : new Cell(columnId, path, value, timestamp, ttl, ttl == 0 ? Cell.NEVER : nowSeconds + ttl));
    }
}
