package io.manto.cql.write;

import io.manto.cql.term.Bindings;
import java.util.List;

/** What one statement does, apart from its USING clause. */
interface Change {
    void addTo(Changes changes, Bindings bindings, long timestamp, int ttl);

    List<Integer> partitionKeyVariables();

    /** Whether it edits a static column. */
    boolean editsStatics();

    /** Whether its key names more than a partition, or the table has no more to name. */
    boolean namesRegularRows();

    /** Throws {@code INVALID} unless it may be made conditional, by itself or by its batch. */
    void checkForConditions();
}
