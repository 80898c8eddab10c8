package io.manto.cql.write;

import static java.util.Objects.requireNonNull;

import io.manto.core.aggregate.AggregateCall;
import io.manto.core.command.Edit;
import io.manto.core.command.Mutation.RowWrite;
import io.manto.core.schema.Table;
import io.manto.core.schema.ViewDefinition;
import java.util.List;

/** Refuses a write with a value that would fail one of the table's aggregate views. */
record AggregateRules(Table table, List<AggregateCall> calls) {
    static AggregateRules of(Table table, List<Table> views) {
        return new AggregateRules(
                table,
                views.stream()
                        .flatMap(view -> requireNonNull(view.view()).aggregates().stream())
                        .map(ViewDefinition.Aggregate::call)
                        .toList());
    }

    void check(RowWrite write) {
        for (int i = 0; i < calls.size(); i++) {
            AggregateCall call = calls.get(i);
            for (Edit edit : write.edits()) {
                if (edit.columnId() == call.columnId()
                        && edit instanceof Edit.Assign assign
                        && assign.value() != null) {
                    call.function().checkKeepable(call.argumentType(table), assign.value());
                }
            }
        }
    }
}
