package io.manto.gateway.plan;

import com.google.common.collect.Iterables;
import io.manto.core.key.RowKey;
import io.manto.core.predicate.Folding;
import io.manto.core.predicate.Operator;
import io.manto.core.predicate.Predicate;
import io.manto.core.read.IndexScan;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.cql.where.Restriction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The primary key as an index, for one branch of an OR. It answers {@code =} on the whole partition key, or on the whole
 * primary key, and IN on a partition key of one column.
 */
record BranchKeys(Table table) {
    /** A part of a branch that is = or IN. It has values only once the query is bound. */
    private record Given(int columnId, boolean isList, List<byte[]> values) {}

    /** The parts of a branch that its key leaves to others. */
    List<Restriction> unanswered(Restriction branch) {
        List<Restriction> parts = branch instanceof Restriction.And and ? and.parts() : List.of(branch);
        List<Given> key = key(parts.stream().map(BranchKeys::given));
        return parts.stream()
                .filter(part -> key.stream().noneMatch(used -> used.equals(given(part))))
                .toList();
    }

    /** Null unless the branch names its partitions. */
    @Nullable
    IndexScan scan(Predicate branch) {
        List<Predicate> parts = branch instanceof Predicate.And and ? and.parts() : List.of(branch);
        List<Given> key = key(parts.stream().map(BranchKeys::given));
        if (key.isEmpty()) {
            return null;
        }
        List<IndexScan> scans =
                key.get(0).values().stream().map(first -> scan(first, key)).toList();
        return key.get(0).isList() ? new IndexScan.Union(scans) : scans.get(0);
    }

    /** What gives each column of the primary key, or else of the partition key; or nothing. */
    private List<Given> key(Stream<@Nullable Given> parts) {
        List<Column> partitionKey = table.partitionKey();
        List<Given> usable = parts.filter(Objects::nonNull)
                .filter(part -> !part.isList() || partitionKey.equals(List.of(table.column(part.columnId()))))
                .toList();
        List<Given> key = new ArrayList<>();
        for (Column column : table.primaryKey()) {
            Given part = Iterables.find(usable, given -> given.columnId() == column.id(), null);
            if (part == null) {
                return key.size() < partitionKey.size() ? List.of() : key.subList(0, partitionKey.size());
            }
            key.add(part);
        }
        return key;
    }

    private IndexScan scan(byte[] firstValue, List<Given> key) {
        byte[][] values = new byte[key.size()][];
        Arrays.setAll(values, i -> i == 0 ? firstValue : key.get(i).values().get(0));
        int split = table.partitionKey().size();
        byte[] partition = RowKey.partitionPrefix(table, Arrays.copyOf(values, split));
        return new IndexScan.Key(
                values.length == table.primaryKey().size()
                        ? RowKey.clusteringPrefix(table, partition, Arrays.copyOfRange(values, split, values.length))
                        : partition);
    }

    private static @Nullable Given given(Restriction part) {
        if (part instanceof Restriction.Comparison equal && equal.operator() == Operator.EQUAL) {
            return new Given(equal.column().id(), false, List.of());
        }
        return part instanceof Restriction.In in && !in.negated()
                ? new Given(in.column().id(), true, List.of())
                : null;
    }

    /** A value that an index has folded is no key. */
    private static @Nullable Given given(Predicate part) {
        if (part instanceof Predicate.Comparison equal
                && equal.operator() == Operator.EQUAL
                && equal.folding().equals(Folding.NONE)) {
            return new Given(equal.columnId(), false, List.of(equal.value()));
        }
        return part instanceof Predicate.In in && !in.negated() ? new Given(in.columnId(), true, in.values()) : null;
    }
}
