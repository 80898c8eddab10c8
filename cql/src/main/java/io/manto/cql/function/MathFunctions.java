package io.manto.cql.function;

import ch.obermuhlner.math.big.BigDecimalMath;
import io.manto.core.type.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;

/** {@code abs}, {@code round}, {@code exp}, {@code log} and {@code log10}. Each returns the type that it is given. */
final class MathFunctions {
    /** The series behind these functions take seconds at the precision that other decimal results may have. */
    private static final int MOST_SERIES_PRECISION = 1000;

    private static final BigDecimal LARGEST_POWER = BigDecimal.valueOf(50_000);

    private MathFunctions() {}

    static List<ScalarFunction> all() {
        List<ScalarFunction> functions = new ArrayList<>();
        for (ScalarType type : Numbers.TYPES) {
            functions.add(function("abs", type, MathFunctions::abs));
            functions.add(function("round", type, MathFunctions::round));
            functions.add(function("exp", type, number -> real(number, Math::exp, MathFunctions::exp)));
            functions.add(function("log", type, number -> real(number, Math::log, BigDecimalMath::log)));
            functions.add(function("log10", type, number -> real(number, Math::log10, BigDecimalMath::log10)));
        }
        return functions;
    }

    private static ScalarFunction function(String name, ScalarType type, UnaryOperator<Number> body) {
        return ScalarFunction.unary(
                name, type, type, value -> Numbers.write(type, body.apply(Numbers.read(type, value))));
    }

    private static Number abs(Number number) {
        if (number instanceof BigDecimal decimal) {
            return decimal.abs();
        }
        return Double.compare(number.doubleValue(), 0.0) < 0 ? Arithmetic.negate(number) : number;
    }

    private static Number round(Number number) {
        if (number instanceof BigDecimal decimal) {
            return Numbers.withBoundedScale(decimal).setScale(0, RoundingMode.HALF_UP);
        }
        if (number instanceof Float single) {
            return Math.round(single);
        }
        if (number instanceof Double real) {
            return Math.round(real);
        }
        return number;
    }

    private static Number real(
            Number number, DoubleUnaryOperator onDouble, BiFunction<BigDecimal, MathContext, BigDecimal> onDecimal) {
        if (!(number instanceof BigDecimal || number instanceof BigInteger)) {
            return onDouble.applyAsDouble(number.doubleValue());
        }
        BigDecimal operand = Numbers.withBoundedScale(Numbers.toDecimal(number));
        int precision = Math.min(Math.max(operand.precision(), Numbers.LEAST_PRECISION), MOST_SERIES_PRECISION);
        MathContext context = new MathContext(precision, RoundingMode.HALF_EVEN);
        BigDecimal result = onDecimal.apply(operand.round(context), context);
        return number instanceof BigInteger ? result.toBigInteger() : result;
    }

    private static BigDecimal exp(BigDecimal power, MathContext context) {
        if (power.abs().compareTo(LARGEST_POWER) > 0) {
            throw new ArithmeticException("the power is over the limit of " + LARGEST_POWER);
        }
        return BigDecimalMath.exp(power, context);
    }
}
