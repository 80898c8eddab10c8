package io.manto.cql.write;

import com.google.common.primitives.Ints;
import io.manto.core.command.Edit;
import io.manto.core.error.Limits;
import io.manto.core.schema.Column;
import io.manto.cql.term.Bindings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The edits of one row, and about how many bytes they take. */
final class Edits {
    /** What an edit costs besides its values, so that many edits with none still count. */
    private static final int OVERHEAD_BYTES = 8;

    private final List<Edit> list;
    private long size;

    private Edits(int expected) {
        list = new ArrayList<>(expected);
    }

    static Edits of(List<Operation> operations, Bindings bindings) {
        Edits edits = new Edits(operations.size());
        for (int i = 0; i < operations.size(); i++) {
            operations.get(i).editor().edit(edits, bindings);
        }
        return edits;
    }

    static int sizeOf(byte @Nullable [] value) {
        return value == null ? 0 : value.length;
    }

    void assign(Column column, byte @Nullable [] value) {
        add(new Edit.Assign(column.id(), value), sizeOf(value));
        if (value != null
                && value.length > Integer.BYTES
                && column.type().isMultiCell()
                && column.type().isCollection()) {
            addElements(Ints.fromByteArray(value));
        }
    }

    void put(int columnId, byte[] path, byte @Nullable [] value) {
        add(new Edit.Put(columnId, path, value), path.length + sizeOf(value));
        addElements(1);
    }

    void add(Edit edit, int valueBytes) {
        list.add(edit);
        size += OVERHEAD_BYTES + valueBytes;
    }

    /** Each element becomes a cell, which takes far more of a shard's memory than its bytes do. */
    void addElements(int count) {
        size += (long) Limits.CELL_BYTES * count;
    }

    List<Edit> list() {
        return list;
    }

    long size() {
        return size;
    }
}
