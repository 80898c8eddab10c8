package io.manto.cql.function;

import io.manto.core.type.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/** The five operators on numbers. Whole numbers of a fixed width wrap around, as in Cassandra. */
final class Arithmetic {
    private static final MathContext DECIMAL_PRECISION = new MathContext(Numbers.MOST_PRECISION);
    private static final int MOST_QUOTIENT_SCALE = 1000;

    private Arithmetic() {}

    /** As wide as the wider operand, and with a fraction if either has one. */
    static ScalarType resultType(ScalarType left, ScalarType right) {
        int width = Math.max(width(left), width(right));
        boolean whole = left.isInteger() && right.isInteger();
        return switch (width) {
            case Byte.BYTES -> ScalarType.TINYINT;
            case Short.BYTES -> ScalarType.SMALLINT;
            case Integer.BYTES -> whole ? ScalarType.INT : ScalarType.FLOAT;
            case Long.BYTES -> whole ? ScalarType.BIGINT : ScalarType.DOUBLE;
            default -> whole ? ScalarType.VARINT : ScalarType.DECIMAL;
        };
    }

    static Number apply(ScalarType resultType, Number left, char operator, Number right) {
        return switch (resultType) {
            // A double holds the exact result of two floats closely enough that rounding it again changes nothing.
            case FLOAT -> Double.valueOf(onDoubles(left.floatValue(), operator, right.floatValue()));
            case DOUBLE -> Double.valueOf(onDoubles(left.doubleValue(), operator, right.doubleValue()));
            case VARINT -> onVarints(Numbers.toVarint(left), operator, Numbers.toVarint(right));
            case DECIMAL -> onDecimals(decimalOperand(left), operator, decimalOperand(right));
            default -> Long.valueOf(onLongs(left.longValue(), operator, right.longValue()));
        };
    }

    static Number negate(Number number) {
        if (number instanceof BigInteger varint) {
            return varint.negate();
        }
        if (number instanceof BigDecimal decimal) {
            return decimal.negate();
        }
        if (number instanceof Long whole) {
            return -whole;
        }
        return -number.doubleValue();
    }

    private static int width(ScalarType type) {
        return switch (type) {
            case TINYINT -> Byte.BYTES;
            case SMALLINT -> Short.BYTES;
            case INT, FLOAT -> Integer.BYTES;
            case BIGINT, COUNTER, DOUBLE -> Long.BYTES;
            default -> Integer.MAX_VALUE;
        };
    }

    /** Cassandra takes every number of a fixed width through a double, so 2 multiplies a decimal as 2.0 does. */
    private static BigDecimal decimalOperand(Number number) {
        boolean fixedWidth = number instanceof Long || number instanceof Float;
        return Numbers.toDecimal(fixedWidth ? Double.valueOf(number.doubleValue()) : number);
    }

    private static long onLongs(long left, char operator, long right) {
        return switch (operator) {
            case '+' -> left + right;
            case '-' -> left - right;
            case '*' -> left * right;
            case '/' -> left / right;
            default -> left % right;
        };
    }

    private static double onDoubles(double left, char operator, double right) {
        return switch (operator) {
            case '+' -> left + right;
            case '-' -> left - right;
            case '*' -> left * right;
            case '/' -> left / right;
            default -> left % right;
        };
    }

    private static BigInteger onVarints(BigInteger left, char operator, BigInteger right) {
        return switch (operator) {
            case '+' -> left.add(right);
            case '-' -> left.subtract(right);
            case '*' -> left.multiply(right);
            case '/' -> left.divide(right);
            default -> left.remainder(right);
        };
    }

    private static BigDecimal onDecimals(BigDecimal left, char operator, BigDecimal right) {
        return switch (operator) {
            case '+' -> left.add(right, DECIMAL_PRECISION);
            case '-' -> left.subtract(right, DECIMAL_PRECISION);
            case '*' -> left.multiply(right, DECIMAL_PRECISION);
            case '/' -> divide(Numbers.withBoundedScale(left), Numbers.withBoundedScale(right));
            default -> Numbers.withBoundedScale(left).remainder(Numbers.withBoundedScale(right));
        };
    }

    /** The quotient has at least 32 significant digits, at least 32 places, and as many places as either operand. */
    private static BigDecimal divide(BigDecimal left, BigDecimal right) {
        int firstDigit = (left.precision() - left.scale()) - (right.precision() - right.scale());
        int scale = Math.max(Numbers.LEAST_PRECISION - Math.min(firstDigit, 0), Math.max(left.scale(), right.scale()));
        return left.divide(right, Math.min(scale, MOST_QUOTIENT_SCALE), RoundingMode.HALF_UP)
                .stripTrailingZeros();
    }
}
