package io.manto.cql.write;

import io.manto.core.key.RowKey;
import io.manto.cql.term.Bindings;
import java.util.List;

/** The rows that a statement names: static rows, if it is about static columns alone. */
interface Rows {
    List<RowKey> keys(Bindings bindings);

    boolean onlyStatics();

    List<Integer> partitionKeyVariables();

    /** Throws {@code INVALID} unless there is exactly one row, whatever is bound. */
    default void checkForConditions() {}
}
