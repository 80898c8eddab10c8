package io.manto.core.schema;

import io.manto.core.aggregate.AggregateCall;
import io.manto.core.predicate.Predicate;
import java.util.List;

/**
 * What makes a table a materialized view.
 *
 * @param allColumns whether it selects {@code *}, and so gains the columns that its base gains
 * @param whereClause the filter's text, to be shown
 * @param filter tested on base rows
 * @param grouped whether it has GROUP BY. Its key is then the group, and every other column is an aggregate.
 */
public record ViewDefinition(
        int baseTableId,
        boolean allColumns,
        String whereClause,
        Predicate filter,
        boolean grouped,
        List<Aggregate> aggregates) {
    public ViewDefinition {
        aggregates = List.copyOf(aggregates);
    }

    public ViewDefinition withBaseTableId(int newId) {
        return new ViewDefinition(newId, allColumns, whereClause, filter, grouped, aggregates);
    }

    /** The view's column {@code columnId} holds {@code call} over the group's base rows. */
    public record Aggregate(int columnId, AggregateCall call) {}
}
