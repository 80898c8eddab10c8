package io.manto.cql.write;

import io.manto.core.schema.Table;
import io.manto.cql.term.TermCompiler;
import java.util.List;

/** What the compiler of each kind of statement works with. */
record Scope(Table table, TermCompiler terms, IfClause ifClause, SizeRules sizes) {
    /** Whether a statement that edits these columns is about the static row alone, and so names no other. */
    boolean onlyStatics(List<Operation> operations) {
        return !operations.isEmpty()
                && operations.stream().allMatch(operation -> operation.column().isStatic())
                && !ifClause.hasRegularColumns();
    }
}
