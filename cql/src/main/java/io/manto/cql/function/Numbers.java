package io.manto.cql.function;

import io.manto.core.error.Limits;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/** Values of the numeric types as Java's numbers. A narrower type takes a number as Java's casts do. */
final class Numbers {
    static final List<ScalarType> TYPES =
            Arrays.stream(ScalarType.values()).filter(ScalarType::isNumber).toList();

    /** The significant digits of a decimal result that may have no end: at least this many. */
    static final int LEAST_PRECISION = 32;
    /** The significant digits of any decimal result: at most this many. */
    static final int MOST_PRECISION = 10_000;

    private Numbers() {}

    static Number read(ScalarType type, byte[] value) {
        return switch (type) {
            case FLOAT -> Float.valueOf(Values.toFloat(value));
            case DOUBLE -> Double.valueOf(Values.toDouble(value));
            case VARINT -> Values.toVarint(value);
            case DECIMAL -> Values.toDecimal(value);
            default -> Long.valueOf(Values.toLong(value));
        };
    }

    static byte[] write(ScalarType type, Number number) {
        byte[] value =
                switch (type) {
                    case TINYINT -> Values.ofByte(number.byteValue());
                    case SMALLINT -> Values.ofShort(number.shortValue());
                    case INT -> Values.ofInt(number.intValue());
                    case FLOAT -> Values.ofFloat(number.floatValue());
                    case DOUBLE -> Values.ofDouble(number.doubleValue());
                    case VARINT -> Values.ofVarint(toVarint(number));
                    case DECIMAL -> Values.ofDecimal(toDecimal(number));
                    default -> Values.ofLong(number.longValue());
                };
        type.validate(value);
        return value;
    }

    static BigInteger toVarint(Number number) {
        return number instanceof BigInteger varint ? varint : BigInteger.valueOf(number.longValue());
    }

    static BigDecimal toDecimal(Number number) {
        if (number instanceof BigInteger varint) {
            return new BigDecimal(varint);
        }
        if (number instanceof BigDecimal decimal) {
            return decimal;
        }
        if (!Double.isFinite(number.doubleValue())) {
            throw new ArithmeticException(number + " cannot be converted into a decimal");
        }
        return new BigDecimal(number.toString());
    }

    /** The decimal, unless writing it out in full, as some operations must, would take unbounded time and memory. */
    static BigDecimal withBoundedScale(BigDecimal decimal) {
        if (Math.abs((long) decimal.scale()) > Limits.NUMBER_BYTES) {
            throw new ArithmeticException("the exponent is over the limit of " + Limits.NUMBER_BYTES);
        }
        return decimal;
    }
}
