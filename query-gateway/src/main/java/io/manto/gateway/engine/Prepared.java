package io.manto.gateway.engine;

import io.manto.core.schema.ColumnSpec;
import java.util.List;

/** A statement that has been checked against the schema. */
public interface Prepared {
    /** Depends on the text, and on the keyspace if the text needs one; never on the schema. */
    byte[] id();

    default RequestKind kind() {
        return RequestKind.OTHER;
    }

    List<ColumnSpec> variables();

    /** Which variables make the partition key, in its order; empty unless all of it is bound. */
    List<Integer> partitionKeyVariables();

    /** Empty if it returns no rows, or if its columns are known only once it has run. */
    List<ColumnSpec> columns();

    /** False for ORDER BY over an IN of partitions, which as in Cassandra is refused if it comes with a page size. */
    default boolean isPageable() {
        return true;
    }
}
