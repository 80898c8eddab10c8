package io.manto.server.simulation;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.ValueText;
import io.manto.core.type.Values;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongPredicate;

/** A row of a result, as CQL literals by column name. A null is absent. */
record Answer(SortedMap<String, String> values) {
    private static final int LONGEST_SHOWN_BYTES = 200;

    static Answer of(List<ColumnSpec> columns, byte[][] row) {
        SortedMap<String, String> values = new TreeMap<>();
        for (int i = 0; i < row.length; i++) {
            if (row[i] != null) {
                values.put(columns.get(i).name(), literal(columns.get(i).type(), row[i]));
            }
        }
        return new Answer(values);
    }

    static String literal(CqlType type, byte[] value) {
        return value.length > LONGEST_SHOWN_BYTES ? "#" + Arrays.hashCode(value) : ValueText.toLiteral(type, value);
    }

    static String literal(double value) {
        return literal(ScalarType.DOUBLE, Values.ofDouble(value));
    }

    boolean has(String column) {
        return values.containsKey(column);
    }

    String text(String column) {
        return values.getOrDefault(column, "");
    }

    long number(String column) {
        return Long.parseLong(text(column));
    }

    boolean holds(String column, LongPredicate test) {
        return has(column) && test.test(number(column));
    }

    /** The elements of a list or set, or the entries of a map. */
    List<String> elements(String column) {
        String whole = text(column);
        return has(column) ? Splitter.on(", ").splitToList(whole.substring(1, whole.length() - 1)) : List.of();
    }

    Answer only(Collection<String> columns) {
        return new Answer(new TreeMap<>(Maps.filterKeys(values, columns::contains)));
    }

    @Override
    public String toString() {
        return values.toString();
    }
}
