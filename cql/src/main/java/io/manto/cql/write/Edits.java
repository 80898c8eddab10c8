package io.manto.cql.write;

import io.manto.core.command.Edit;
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

    void assign(int columnId, byte @Nullable [] value) {
        add(new Edit.Assign(columnId, value), sizeOf(value));
    }

    void put(int columnId, byte[] path, byte @Nullable [] value) {
        add(new Edit.Put(columnId, path, value), path.length + sizeOf(value));
    }

    void add(Edit edit, int valueBytes) {
        list.add(edit);
        size += OVERHEAD_BYTES + valueBytes;
    }

    List<Edit> list() {
        return list;
    }

    long size() {
        return size;
    }
}
