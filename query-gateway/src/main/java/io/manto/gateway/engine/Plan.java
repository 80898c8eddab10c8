package io.manto.gateway.engine;

import io.manto.core.schema.ColumnSpec;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** How one statement runs, decided once for one version of the schema. Many threads run it at once. */
public interface Plan {
    default List<ColumnSpec> variables() {
        return List.of();
    }

    /** See {@link Prepared#partitionKeyVariables}. */
    default List<Integer> partitionKeyVariables() {
        return List.of();
    }

    /** See {@link Prepared#columns}. */
    default List<ColumnSpec> columns() {
        return List.of();
    }

    /** See {@link Prepared#isPageable}. */
    default boolean isPageable() {
        return true;
    }

    /** The number of values has been checked. After SCHEMA_CHANGED, the engine plans again and runs the new plan. */
    CompletableFuture<Result> execute(Caller caller, Options options);
}
