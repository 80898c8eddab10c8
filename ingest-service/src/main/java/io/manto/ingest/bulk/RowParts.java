package io.manto.ingest.bulk;

import io.manto.core.command.Edit;
import io.manto.core.command.Mutation;
import io.manto.core.command.Mutation.RowWrite;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.row.Elements;
import io.manto.core.schema.Table;
import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Several writes can make a row larger than one write may be. To load such a row, this cuts it into several again. */
final class RowParts {
    /** Leaves a command room for its key and its framing. */
    private static final int PART_BYTES = Limits.COMMAND_BYTES - (1 << 20);

    private RowParts() {}

    /** The mutations of each command, in order. A row that fits one stays whole. */
    static List<List<Mutation>> of(Table table, List<Mutation> row) {
        List<List<Mutation>> parts = new ArrayList<>();
        long rowSize = 0;
        for (Mutation mutation : row) {
            RowWrite write = (RowWrite) mutation;
            List<Edit> edits = write.edits().stream()
                    .flatMap(edit -> byElement(table.column(edit.columnId()).type(), edit).stream())
                    .toList();
            long size = edits.stream().mapToLong(RowParts::size).sum();
            if (size > Limits.ROW_BYTES) {
                throw ErrorCode.INVALID.exception(
                        "The row has %d bytes, which is over the limit of %d", size, Limits.ROW_BYTES);
            }
            rowSize += size;
            for (List<Edit> some : group(edits, RowParts::size)) {
                parts.add(List.of(new RowWrite(
                        write.tableId(), write.key(), write.kind(), write.timestamp(), write.ttl(), some)));
            }
        }
        return rowSize <= PART_BYTES ? List.of(row) : parts;
    }

    /** To assign a collection or user type that is not frozen is to clear it, and then to add each element. */
    private static List<Edit> byElement(CqlType type, Edit edit) {
        if (!(edit instanceof Edit.Assign assign) || assign.value() == null || !type.isMultiCell()) {
            return List.of(edit);
        }
        int column = edit.columnId();
        List<Edit> edits = new ArrayList<>(List.of(new Edit.Assign(column, null)));
        if (type instanceof ListType) {
            group(Composites.unpackElements(assign.value()), RowParts::cellSize)
                    .forEach(elements -> edits.add(new Edit.Append(column, elements)));
        } else {
            Elements.split(type, assign.value(), (path, value) -> edits.add(new Edit.Put(column, path, value)));
        }
        return edits;
    }

    /** Into one or more groups, each of which fits a part or is a single item. */
    private static <T> List<List<T>> group(List<T> items, ToLongFunction<T> size) {
        List<List<T>> groups = new ArrayList<>();
        int start = 0;
        long bytes = 0;
        for (int i = 0; i < items.size(); i++) {
            long next = size.applyAsLong(items.get(i));
            if (i > start && bytes + next > PART_BYTES) {
                groups.add(items.subList(start, i));
                start = i;
                bytes = 0;
            }
            bytes += next;
        }
        groups.add(items.subList(start, items.size()));
        return groups;
    }

    private static long size(Edit edit) {
        if (edit instanceof Edit.Put put) {
            return put.path().length + cellSize(put.value());
        }
        if (edit instanceof Edit.Append append) {
            return append.elements().stream().mapToLong(RowParts::cellSize).sum();
        }
        return edit instanceof Edit.Assign assign ? cellSize(assign.value()) : 0;
    }

    private static long cellSize(byte @Nullable [] value) {
        return value == null ? 0 : (long) Limits.CELL_BYTES + value.length;
    }
}
