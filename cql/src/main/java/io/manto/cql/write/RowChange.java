package io.manto.cql.write;

import io.manto.core.command.Mutation.RowWrite;
import io.manto.core.key.RowKey;
import io.manto.core.schema.Table;
import io.manto.cql.term.Bindings;
import java.util.List;

/** Inserts, edits or deletes the rows that a statement names. Every insert passes through here. */
final class RowChange implements Change {
    private final Table table;
    private final IfClause ifClause;
    private final SizeRules sizes;
    private final Rows rows;
    private final RowWrite.Kind kind;
    private final List<Operation> regular;
    private final List<Operation> statics;

    RowChange(Scope scope, Rows rows, RowWrite.Kind kind, List<Operation> operations) {
        this.table = scope.table();
        this.ifClause = scope.ifClause();
        this.sizes = scope.sizes();
        this.rows = rows;
        this.kind = kind;
        this.regular = operations.stream()
                .filter(operation -> !operation.column().isStatic())
                .toList();
        this.statics = operations.stream()
                .filter(operation -> operation.column().isStatic())
                .toList();
    }

    @Override
    public void addTo(Changes changes, Bindings bindings, long timestamp, int ttl) {
        List<RowKey> keys = rows.keys(bindings);
        for (int i = 0; i < keys.size(); i++) {
            RowKey key = keys.get(i);
            changes.visit(key.bytes());
            ifClause.addTo(changes, key, bindings);
            if (!statics.isEmpty()) {
                RowKey staticKey = RowKey.ofStatic(key.partitionPrefix());
                add(changes, staticKey, RowWrite.Kind.UPDATE, Edits.of(statics, bindings), timestamp, ttl);
            }
            add(changes, key, kind, Edits.of(regular, bindings), timestamp, ttl);
        }
    }

    @Override
    public List<Integer> partitionKeyVariables() {
        return rows.partitionKeyVariables();
    }

    @Override
    public boolean editsStatics() {
        return !statics.isEmpty();
    }

    @Override
    public boolean namesRegularRows() {
        return !rows.onlyStatics();
    }

    @Override
    public void checkForConditions() {
        rows.checkForConditions();
    }

    private void add(Changes changes, RowKey key, RowWrite.Kind rowKind, Edits edits, long timestamp, int ttl) {
        if (rowKind == RowWrite.Kind.UPDATE && edits.list().isEmpty()) {
            return;
        }
        RowWrite write = new RowWrite(table.id(), key, rowKind, timestamp, ttl, edits.list());
        long size = key.bytes().length + edits.size();
        sizes.check(write, size);
        changes.add(write, size);
    }
}
