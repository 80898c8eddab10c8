package io.manto.gateway.plan;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.cql.select.Selection;
import io.manto.cql.syntax.Select;
import io.manto.cql.where.Where;
import java.util.List;

/** The clauses of a SELECT that do not go together. */
final class SelectRules {
    private SelectRules() {}

    static void check(Select select, Table table, Where where, Selection selection, RowOrder order) {
        List<Column> inputs = selection.inputs();
        if (!select.selectors().isEmpty()
                && inputs.stream().anyMatch(Column::isStatic)
                && inputs.stream().allMatch(SelectRules::isOfPartition)
                && where.restricts(Column.Kind.CLUSTERING)
                && !select.distinct()) {
            throw INVALID.exception("Cannot restrict clustering columns when selecting only static columns");
        }
        if (select.distinct()) {
            checkDistinct(select, table, where, inputs);
        }
        boolean limitsPartitions = select.perPartitionLimit() != null;
        if (limitsPartitions && selection.folds() && !selection.isGrouped()) {
            throw INVALID.exception("PER PARTITION LIMIT is not allowed with aggregate queries.");
        }
        if (order.index() != null && (limitsPartitions || select.distinct() || selection.isGrouped())) {
            throw INVALID.exception(
                    "ORDER BY an indexed column is not supported with DISTINCT, GROUP BY or PER PARTITION LIMIT");
        }
    }

    private static void checkDistinct(Select select, Table table, Where where, List<Column> inputs) {
        if (select.perPartitionLimit() != null) {
            throw INVALID.exception("PER PARTITION LIMIT is not allowed with SELECT DISTINCT queries");
        }
        if (where.restricts(Column.Kind.CLUSTERING) || where.restricts(Column.Kind.REGULAR)) {
            throw INVALID.exception(
                    "SELECT DISTINCT with WHERE clause only supports restriction by partition key and/or static columns.");
        }
        for (Column column : inputs) {
            if (!isOfPartition(column)) {
                throw INVALID.exception(
                        "SELECT DISTINCT queries must only request partition key columns and/or static columns (not %s)",
                        column.name());
            }
        }
        for (Column column : table.partitionKey()) {
            if (!where.namesPartitions() && !inputs.contains(column)) {
                throw INVALID.exception(
                        "SELECT DISTINCT queries must request all the partition key columns (missing %s)",
                        column.name());
            }
        }
    }

    static boolean isOfPartition(Column column) {
        return column.kind() == Column.Kind.PARTITION_KEY || column.isStatic();
    }
}
