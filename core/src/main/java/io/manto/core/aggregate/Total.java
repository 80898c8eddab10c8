package io.manto.core.aggregate;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;

/** An exact sum of numbers of one type, rounded only when it is read. */
sealed interface Total permits WholeTotal, FloatingTotal, DecimalTotal {
    static boolean supports(CqlType type) {
        return type instanceof ScalarType scalar
                && switch (scalar) {
                    case TINYINT, SMALLINT, INT, BIGINT, COUNTER, VARINT, FLOAT, DOUBLE, DECIMAL -> true;
                    default -> false;
                };
    }

    static Total zero(ScalarType type) {
        return switch (type) {
            case FLOAT, DOUBLE -> new FloatingTotal(type == ScalarType.FLOAT);
            case DECIMAL -> new DecimalTotal();
            default -> new WholeTotal(type);
        };
    }

    /** The sign is 1 to add and -1 to take away. */
    void add(byte[] value, int sign);

    void merge(ByteReader state);

    void write(ByteWriter state);

    byte[] dividedBy(long divisor);
}
