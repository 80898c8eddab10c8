package io.manto.core.predicate;

import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.MapType;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * A condition on a row. A null matches no comparison. The values in a predicate have already been folded by its
 * {@link Folding}, and a row's are folded as it is tested.
 */
@SuppressWarnings("ArrayRecordComponent") // Values are byte arrays that nobody changes.
public sealed interface Predicate {
    Predicate ALWAYS = new And(List.of());
    Predicate NEVER = new Or(List.of());

    boolean test(Table table, Row row);

    /** Gives the id of each column that it reads, perhaps more than once. */
    void forEachColumn(IntConsumer columnId);

    static Predicate allOf(List<Predicate> parts) {
        return parts.size() == 1 ? parts.get(0) : new And(parts);
    }

    record And(List<Predicate> parts) implements Predicate {
        @Override
        public boolean test(Table table, Row row) {
            for (int i = 0; i < parts.size(); i++) {
                if (!parts.get(i).test(table, row)) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public void forEachColumn(IntConsumer columnId) {
            parts.forEach(part -> part.forEachColumn(columnId));
        }
    }

    record Or(List<Predicate> parts) implements Predicate {
        @Override
        public boolean test(Table table, Row row) {
            for (int i = 0; i < parts.size(); i++) {
                if (parts.get(i).test(table, row)) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public void forEachColumn(IntConsumer columnId) {
            parts.forEach(part -> part.forEachColumn(columnId));
        }
    }

    /** A condition on the value of one column, which fails if that is null. */
    sealed interface OnColumn extends Predicate {
        int columnId();

        boolean matches(CqlType type, byte[] actual);

        @Override
        default boolean test(Table table, Row row) {
            Column column = table.column(columnId());
            byte[] actual = row.value(column);
            return actual != null && matches(column.type(), actual);
        }

        @Override
        default void forEachColumn(IntConsumer columnId) {
            columnId.accept(columnId());
        }
    }

    record NotNull(int columnId) implements OnColumn {
        @Override
        public boolean matches(CqlType type, byte[] actual) {
            return true;
        }
    }

    record Comparison(int columnId, Operator operator, byte[] value, Folding folding) implements OnColumn {
        @Override
        public boolean matches(CqlType type, byte[] actual) {
            return operator.holds(type.compare(folding.apply(actual), value));
        }
    }

    /** IN or NOT IN. The values are in their type's order. */
    record In(int columnId, boolean negated, List<byte[]> values, Folding folding) implements OnColumn {
        @Override
        public boolean matches(CqlType type, byte[] actual) {
            return negated != (Collections.binarySearch(values, folding.apply(actual), type) >= 0);
        }
    }

    /** An element of a list or set, or a value of a map. */
    record Contains(int columnId, byte[] value, Folding folding) implements OnColumn {
        @Override
        public boolean matches(CqlType type, byte[] actual) {
            return hasPart(type, type.subtypes().size() - 1, actual, value, folding);
        }
    }

    record ContainsKey(int columnId, byte[] key, Folding folding) implements OnColumn {
        @Override
        public boolean matches(CqlType type, byte[] actual) {
            return hasPart(type, 0, actual, key, folding);
        }
    }

    /** {@code map[key] = value}. */
    record MapEntry(int columnId, byte[] key, byte[] value) implements OnColumn {
        @Override
        public boolean matches(CqlType type, byte[] actual) {
            MapType map = (MapType) type;
            byte[] found = Composites.mapValue(map.key(), actual, key);
            return found != null && map.value().compare(found, value) == 0;
        }
    }

    /** A text with this text in it. The flags say whether anything may come before it, and after it. */
    record Like(int columnId, boolean anyBefore, byte[] text, boolean anyAfter, Folding folding) implements OnColumn {
        @Override
        public boolean matches(CqlType type, byte[] actual) {
            byte[] folded = folding.apply(actual);
            int spare = folded.length - text.length;
            int lastStart = anyBefore ? spare : Math.min(spare, 0);
            for (int start = anyAfter ? 0 : Math.max(spare, 0); start <= lastStart; start++) {
                if (Arrays.equals(folded, start, start + text.length, text, 0, text.length)) {
                    return true;
                }
            }
            return false;
        }
    }

    /** {@code (a, b) < (1, 2)}: the first column that differs from its value decides. */
    record TupleComparison(List<Integer> columnIds, Operator operator, List<byte[]> values) implements Predicate {
        @Override
        public boolean test(Table table, Row row) {
            int order = 0;
            for (int i = 0; order == 0 && i < values.size(); i++) {
                Column column = table.column(columnIds.get(i));
                byte[] actual = row.value(column);
                if (actual == null) {
                    return false;
                }
                order = column.type().compare(actual, values.get(i));
            }
            return operator.holds(order);
        }

        @Override
        public void forEachColumn(IntConsumer columnId) {
            columnIds.forEach(columnId::accept);
        }
    }

    /** A comparison of the row's token. */
    record Token(Operator operator, long token) implements Predicate {
        @Override
        public boolean test(Table table, Row row) {
            return operator.holds(Long.compare(row.key().token(), token));
        }

        @Override
        public void forEachColumn(IntConsumer columnId) {}
    }

    /** Whether the collection has {@code wanted} among its parts of one subtype. */
    private static boolean hasPart(CqlType type, int subtype, byte[] collection, byte[] wanted, Folding folding) {
        List<CqlType> subtypes = type.subtypes();
        List<byte[]> parts = Composites.unpackElements(collection);
        for (int i = subtype; i < parts.size(); i += subtypes.size()) {
            if (subtypes.get(subtype).compare(folding.apply(parts.get(i)), wanted) == 0) {
                return true;
            }
        }
        return false;
    }
}
