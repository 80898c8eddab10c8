package io.manto.gateway.plan;

import io.manto.core.key.RowKey;
import io.manto.core.predicate.Folding;
import io.manto.core.predicate.Operator;
import io.manto.core.predicate.Predicate;
import io.manto.core.read.IndexScan;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.cql.where.Restriction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The primary key as an index, for one branch of an OR. It answers {@code =} on the whole partition key, or on the whole
 * primary key, and IN on a partition key of one column.
 */
record BranchKeys(Table table) {
    /** The parts of a branch that its key leaves to others. */
    List<Restriction> unanswered(Restriction branch) {
        List<Restriction> parts = branch instanceof Restriction.And and ? and.parts() : List.of(branch);
        List<Column> given = parts.stream()
                .filter(this::givesValue)
                .flatMap(part -> part.columns().stream())
                .toList();
        if (!given.containsAll(table.partitionKey())) {
            return parts;
        }
        List<Column> key = given.containsAll(table.clustering()) ? table.primaryKey() : table.partitionKey();
        return parts.stream()
                .filter(part -> !(givesValue(part) && key.containsAll(part.columns())))
                .toList();
    }

    private boolean givesValue(Restriction part) {
        return part instanceof Restriction.Comparison comparison
                ? comparison.operator() == Operator.EQUAL
                : part instanceof Restriction.In in && !in.negated() && isWholePartitionKey(in.column());
    }

    private boolean isWholePartitionKey(Column column) {
        return table.partitionKey().equals(List.of(column));
    }

    /** Null unless the branch names its partitions. */
    @Nullable
    IndexScan scan(Predicate branch) {
        List<Predicate> parts = branch instanceof Predicate.And and ? and.parts() : List.of(branch);
        byte[][] clustering = valuesOf(table.clustering(), parts);
        byte[][] partition = valuesOf(table.partitionKey(), parts);
        if (partition != null) {
            return key(partition, clustering);
        }
        for (Predicate part : parts) {
            if (part instanceof Predicate.In in && !in.negated() && isWholePartitionKey(table.column(in.columnId()))) {
                return new IndexScan.Union(in.values().stream()
                        .map(value -> key(new byte[][] {value}, clustering))
                        .toList());
            }
        }
        return null;
    }

    private IndexScan key(byte[][] partition, byte @Nullable [][] clustering) {
        return new IndexScan.Key(
                clustering == null
                        ? RowKey.partitionPrefix(table, partition)
                        : RowKey.of(table, partition, clustering).bytes());
    }

    private static byte @Nullable [][] valuesOf(List<Column> columns, List<Predicate> parts) {
        byte[][] values = new byte[columns.size()][];
        for (int i = 0; i < values.length; i++) {
            for (Predicate part : parts) {
                if (part instanceof Predicate.Comparison equal
                        && equal.columnId() == columns.get(i).id()
                        && equal.operator() == Operator.EQUAL
                        && equal.folding().equals(Folding.NONE)) {
                    values[i] = equal.value();
                }
            }
            if (values[i] == null) {
                return null;
            }
        }
        return values;
    }
}
