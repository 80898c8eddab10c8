package io.manto.core.type;

import io.manto.core.bytes.Bytes;
import java.util.Arrays;

/** Cassandra's order of each scalar type. */
final class ScalarOrder {
    private ScalarOrder() {}

    static int compare(ScalarType type, byte[] left, byte[] right) {
        if (left.length == 0 || right.length == 0) {
            return Integer.compare(left.length, right.length);
        }
        return switch (type) {
            case ASCII, TEXT, BLOB, INET, DATE, TIME, DURATION -> Arrays.compareUnsigned(left, right);
            case BOOLEAN -> Boolean.compare(Values.toBoolean(left), Values.toBoolean(right));
            case TINYINT, SMALLINT, INT, BIGINT, COUNTER, TIMESTAMP ->
                Long.compare(Values.toLong(left), Values.toLong(right));
            case VARINT -> Values.toVarint(left).compareTo(Values.toVarint(right));
            case DECIMAL -> Values.toDecimal(left).compareTo(Values.toDecimal(right));
            case FLOAT -> Float.compare(Values.toFloat(left), Values.toFloat(right));
            case DOUBLE -> Double.compare(Values.toDouble(left), Values.toDouble(right));
            case UUID, TIMEUUID -> compareUuids(type, left, right);
        };
    }

    private static int compareUuids(ScalarType type, byte[] left, byte[] right) {
        int order = Long.compareUnsigned(
                Uuids.sortableHigh(Bytes.longAt(left, 0)), Uuids.sortableHigh(Bytes.longAt(right, 0)));
        return order != 0
                ? order
                : Long.compareUnsigned(
                        Uuids.sortableLow(type, Bytes.longAt(left, Long.BYTES)),
                        Uuids.sortableLow(type, Bytes.longAt(right, Long.BYTES)));
    }
}
