package io.manto.cql.write;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.key.RowKey;
import io.manto.cql.term.Bindings;
import io.manto.cql.where.WriteKeys;
import java.util.List;

/** The rows that a WHERE clause names. Messages call its statements "updates" or "deletions". */
record WhereRows(WriteKeys where, boolean onlyStatics, String statements) implements Rows {
    @Override
    public List<RowKey> keys(Bindings bindings) {
        return onlyStatics
                ? where.partitions(bindings).stream().map(RowKey::ofStatic).toList()
                : where.rows(bindings);
    }

    @Override
    public List<Integer> partitionKeyVariables() {
        return where.partitionKeyVariables();
    }

    @Override
    public void checkForConditions() {
        if (where.hasPartitionIn()) {
            throw INVALID.exception("IN on the partition key is not supported with conditional %s", statements);
        }
        if (where.hasClusteringIn()) {
            throw INVALID.exception(
                    "IN on the clustering key columns is not supported with conditional %s", statements);
        }
    }
}
