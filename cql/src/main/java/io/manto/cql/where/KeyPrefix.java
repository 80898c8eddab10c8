package io.manto.cql.where;

import com.google.common.collect.ObjectArrays;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.schema.Column;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.Marker;
import io.manto.cql.term.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The first columns of a partition key or a clustering, as far as each is restricted by = or IN. */
final class KeyPrefix {
    private final List<Restriction> restrictions;
    private final List<Column> columns;

    /** The term of each column if all are restricted by a plain =, which is by far the most common case. */
    private final Term @Nullable [] equalities;

    private KeyPrefix(List<Restriction> restrictions, List<Column> columns) {
        this.restrictions = restrictions;
        this.columns = columns;
        this.equalities = restrictions.stream().allMatch(Restriction.Comparison.class::isInstance)
                ? restrictions.stream()
                        .map(restriction -> ((Restriction.Comparison) restriction).value())
                        .toArray(Term[]::new)
                : null;
    }

    static KeyPrefix of(List<Column> keyColumns, List<Restriction> candidates) {
        List<Restriction> chosen = new ArrayList<>();
        int length = 0;
        while (length < keyColumns.size()) {
            List<Restriction> next = startingAt(keyColumns.get(length), Role::namesValues, candidates);
            if (next.isEmpty()) {
                break;
            }
            chosen.add(next.get(0));
            length += next.get(0).columns().size();
        }
        return new KeyPrefix(List.copyOf(chosen), keyColumns.subList(0, length));
    }

    static List<Restriction> startingAt(
            Column column, java.util.function.Predicate<Role> role, List<Restriction> candidates) {
        return candidates.stream()
                .filter(restriction -> restriction.columns().indexOf(column) == 0 && role.test(Role.of(restriction)))
                .toList();
    }

    List<Restriction> restrictions() {
        return restrictions;
    }

    int length() {
        return columns.size();
    }

    boolean hasIn() {
        return restrictions.stream().anyMatch(restriction -> Role.of(restriction) == Role.IN);
    }

    /** The bind marker of each column, or nothing unless each is equal to one. */
    List<Integer> markers() {
        return equalities != null && Arrays.stream(equalities).allMatch(Marker.class::isInstance)
                ? Arrays.stream(equalities).map(term -> ((Marker) term).index()).toList()
                : List.of();
    }

    /** Every combination of the columns' values, once each, in the order of their types. */
    List<byte[][]> bind(Bindings bindings) {
        if (equalities != null) {
            byte[][] values = new byte[equalities.length][];
            for (int i = 0; i < values.length; i++) {
                values[i] = BoundValues.ofKey(equalities[i].evaluate(bindings), columns.get(i));
            }
            return Collections.singletonList(values);
        }
        List<byte[][]> combinations = Collections.singletonList(new byte[0][]);
        for (Restriction restriction : restrictions) {
            SortedSet<byte[][]> choices = new TreeSet<>(order(restriction.columns()));
            choices.addAll(values(restriction, bindings));
            checkProduct(combinations.size(), choices.size());
            List<byte[][]> longer = new ArrayList<>(combinations.size() * choices.size());
            for (byte[][] start : combinations) {
                choices.forEach(choice -> longer.add(ObjectArrays.concat(start, choice, byte[].class)));
            }
            combinations = longer;
        }
        return combinations;
    }

    static void checkProduct(int left, int right) {
        if ((long) left * right > Limits.IN_VALUES) {
            throw ErrorCode.INVALID.exception(
                    "The cartesian product of the IN restrictions on the primary key has %d values or more, and the limit is %d",
                    (long) left * right, Limits.IN_VALUES);
        }
    }

    private static List<byte[][]> values(Restriction restriction, Bindings bindings) {
        List<Column> columns = restriction.columns();
        List<byte[][]> values = new ArrayList<>();
        if (restriction instanceof Restriction.Comparison comparison) {
            values.add(new byte[][] {BoundValues.ofKey(comparison.value().evaluate(bindings), columns.get(0))});
        } else if (restriction instanceof Restriction.TupleComparison comparison) {
            values.add(BoundValues.ofTuple(comparison.tuple().evaluate(bindings), columns));
        } else if (restriction instanceof Restriction.TupleIn in) {
            in.tuples().evaluate(bindings).forEach(tuple -> values.add(BoundValues.ofTuple(tuple, columns)));
        } else {
            for (byte[] value : ((Restriction.In) restriction).values().evaluate(bindings)) {
                values.add(new byte[][] {BoundValues.ofKey(value, columns.get(0))});
            }
        }
        return values;
    }

    private static Comparator<byte[][]> order(List<Column> columns) {
        return (left, right) -> {
            int order = 0;
            for (int i = 0; order == 0 && i < left.length; i++) {
                order = columns.get(i).type().compare(left[i], right[i]);
            }
            return order;
        };
    }
}
