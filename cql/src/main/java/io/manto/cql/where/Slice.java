package io.manto.cql.where;

import com.google.common.collect.ObjectArrays;
import io.manto.core.bytes.Bytes;
import io.manto.core.key.KeyRange;
import io.manto.core.key.KeyRanges;
import io.manto.core.key.RowKey;
import io.manto.core.predicate.Operator;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.cql.term.Bindings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The rows of a partition that an inequality on one or more clustering columns leaves, as ranges of key suffixes. */
final class Slice {
    private Slice() {}

    /**
     * {@code (a, b) > (1, 2)} is {@code a > 1}, or {@code a = 1 AND b > 2}. Each part is one range whichever way its
     * column sorts, and the parts join up where the columns sort the same way.
     *
     * @param prefix the values of the clustering columns before the bound's first
     */
    static List<KeyRange> of(Table table, byte[][] prefix, Restriction bound, Bindings bindings) {
        List<Column> columns = bound.columns();
        if (bound instanceof Restriction.TupleComparison tuple) {
            return of(
                    table,
                    prefix,
                    tuple.operator(),
                    BoundValues.ofTuple(tuple.tuple().evaluate(bindings), columns));
        }
        Restriction.Comparison single = (Restriction.Comparison) bound;
        byte[] value = single.value().evaluate(bindings);
        if (value == null) {
            // Cassandra takes a null here as coming before any value, in the order in which the column is stored.
            return single.operator().holds(single.column().descending() ? -1 : 1)
                    ? List.of(KeyRange.prefixed(suffix(table, prefix)))
                    : List.of();
        }
        return of(table, prefix, single.operator(), new byte[][] {BoundValues.ofKey(value, single.column())});
    }

    /** What follows the partition prefix in the keys of the rows with these first clustering values. */
    static byte[] suffix(Table table, byte[][] values) {
        return RowKey.clusteringPrefix(table, Bytes.EMPTY, values);
    }

    private static List<KeyRange> of(Table table, byte[][] prefix, Operator operator, byte[][] bound) {
        byte[][] values = ObjectArrays.concat(prefix, bound, byte[].class);
        List<KeyRange> ranges = new ArrayList<>();
        KeyRange outer = KeyRange.prefixed(suffix(table, prefix));
        for (int i = prefix.length; i < values.length; i++) {
            KeyRange equal = KeyRange.prefixed(suffix(table, Arrays.copyOf(values, i + 1)));
            boolean later = operator.holds(1) != table.clustering().get(i).descending();
            ranges.add(later ? new KeyRange(equal.end(), outer.end()) : new KeyRange(outer.start(), equal.start()));
            outer = equal;
        }
        if (operator.holds(0)) {
            ranges.add(outer);
        }
        return KeyRanges.union(ranges);
    }
}
