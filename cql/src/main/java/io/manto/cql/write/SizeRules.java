package io.manto.cql.write;

import io.manto.core.bytes.Bytes;
import io.manto.core.command.Edit;
import io.manto.core.command.Mutation.RowWrite;
import io.manto.core.error.Limits;
import io.manto.core.index.IndexTerms;
import io.manto.core.key.RowKey;
import io.manto.core.row.Cell;
import io.manto.core.row.Elements;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.type.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Refuses a write with a value that is too long for one of the table's indexes, or for one of its views. */
final class SizeRules {
    /** No smaller write can break a rule, even with the framing that a view's composite key adds. */
    private static final int SAFE_BYTES = Limits.KEY_BYTES / 2;

    private final Table table;
    private final List<Table> views;
    private final AggregateRules aggregates;

    SizeRules(Schema schema, Table table) {
        this.table = table;
        this.views = schema.viewsOf(table);
        this.aggregates = AggregateRules.of(table, views);
    }

    void check(RowWrite write, long size) {
        aggregates.check(write);
        if (size <= SAFE_BYTES || write.kind() == RowWrite.Kind.DELETE) {
            return;
        }
        Row written = writtenRow(write);
        table.indexes().forEach(index -> IndexTerms.of(table, index, written));
        for (Table view : views) {
            RowKey.of(view, keyValues(view.partitionKey(), written), keyValues(view.clustering(), written));
        }
    }

    /** The row as it would be if it held nothing else. */
    private Row writtenRow(RowWrite write) {
        List<Cell> cells = new ArrayList<>();
        for (Edit edit : write.edits()) {
            Column column = table.column(edit.columnId());
            int id = column.id();
            if (edit instanceof Edit.Assign assign && assign.value() != null) {
                if (column.type().isMultiCell()) {
                    Elements.split(column.type(), assign.value(), (path, value) -> cells.add(cell(id, path, value)));
                } else {
                    cells.add(Cell.of(id, assign.value(), 0));
                }
            } else if (edit instanceof Edit.Put put
                    && put.value() != null
                    && column.type().isCollection()) {
                cells.add(cell(id, put.path(), put.value()));
            } else {
                newListElements(edit).forEach(element -> cells.add(cell(id, Values.ofLong(0), element)));
            }
        }
        cells.sort(Comparator.comparingInt(Cell::columnId));
        return new Row(write.key(), cells);
    }

    private static List<byte[]> newListElements(Edit edit) {
        if (edit instanceof Edit.Append append) {
            return append.elements();
        }
        if (edit instanceof Edit.Prepend prepend) {
            return prepend.elements();
        }
        return edit instanceof Edit.SetAt set && set.value() != null ? List.of(set.value()) : List.of();
    }

    private static Cell cell(int columnId, byte[] path, byte[] value) {
        return new Cell(columnId, path, value, 0, 0, Cell.NEVER);
    }

    /** A value that the write leaves alone counts as empty. */
    private byte[][] keyValues(List<Column> viewColumns, Row written) {
        return viewColumns.stream()
                .map(column -> Objects.requireNonNullElse(written.value(table.column(column.id())), Bytes.EMPTY))
                .toArray(byte[][]::new);
    }
}
