package io.manto.cql.function;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.type.ScalarType.ASCII;
import static io.manto.core.type.ScalarType.DURATION;
import static io.manto.core.type.ScalarType.TEXT;

import com.google.common.collect.ImmutableListMultimap;
import io.manto.core.bytes.Bytes;
import io.manto.core.error.Limits;
import io.manto.core.type.CqlDuration;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.ValueText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code + - * / %} on numbers, {@code +} on text, a duration added to or taken from a moment, and negation. */
public final class Operators {
    private static final ImmutableListMultimap<Character, ScalarFunction> BINARY = binaryOperators();
    private static final List<ScalarFunction> NEGATIONS =
            Numbers.TYPES.stream().map(Operators::negationOf).toList();

    private Operators() {}

    /** The overload that the operands select, or {@code INVALID}. */
    public static ScalarFunction resolve(char operator, Argument left, Argument right, @Nullable CqlType expected) {
        List<ScalarFunction> best = Overloads.best(BINARY.get(operator), List.of(left, right), expected);
        if (best.isEmpty()) {
            throw INVALID.exception("the '%s' operation is not supported between %s and %s", operator, left, right);
        }
        if (best.size() == 1) {
            return best.get(0);
        }
        if (expected != null && !left.isBindMarker() && !right.isBindMarker()) {
            for (ScalarFunction candidate : best) {
                if (candidate.parameterTypes().equals(List.of(expected, expected))) {
                    return candidate;
                }
            }
        }
        throw INVALID.exception(
                "Ambiguous '%s' operation with args %s and %s: use type hint to disambiguate, example '(int) ?'",
                operator, left, right);
    }

    public static ScalarFunction negation(Argument operand, @Nullable CqlType expected) {
        if (Overloads.best(NEGATIONS, List.of(operand), expected).size() > 1) {
            throw INVALID.exception("Ambiguous negation: use type casts to disambiguate");
        }
        return Overloads.choose("_negate", NEGATIONS, List.of(operand), expected);
    }

    private static ImmutableListMultimap<Character, ScalarFunction> binaryOperators() {
        ImmutableListMultimap.Builder<Character, ScalarFunction> operators = ImmutableListMultimap.builder();
        for (char operator : List.of('+', '-', '*', '/', '%')) {
            for (ScalarType left : Numbers.TYPES) {
                for (ScalarType right : Numbers.TYPES) {
                    operators.put(operator, numeric(left, operator, right));
                }
            }
        }
        for (ScalarType moment : List.of(ScalarType.TIMESTAMP, ScalarType.DATE)) {
            operators.put('+', shift(moment, "+", 1)).put('-', shift(moment, "-", -1));
        }
        for (ScalarType left : List.of(ASCII, TEXT)) {
            operators.put('+', concatenation(left, ASCII)).put('+', concatenation(left, TEXT));
        }
        return operators.build();
    }

    private static ScalarFunction numeric(ScalarType left, char operator, ScalarType right) {
        ScalarType result = Arithmetic.resultType(left, right);
        return ScalarFunction.strict(String.valueOf(operator), List.of(left, right), result, operands -> {
            Number first = Numbers.read(left, operands[0]);
            return Numbers.write(result, Arithmetic.apply(result, first, operator, Numbers.read(right, operands[1])));
        });
    }

    private static ScalarFunction shift(ScalarType moment, String symbol, int sign) {
        return ScalarFunction.strict(symbol, List.of(moment, DURATION), moment, operands -> {
            CqlDuration duration = CqlDuration.fromValue(operands[1]);
            if (!Times.hasPrecisionOf(moment, duration)) {
                throw new ArithmeticException("The duration must have a " + Times.stepOf(moment) + " precision. Was: "
                        + ValueText.toPlainText(DURATION, operands[1]));
            }
            return Times.fromMillis(moment, Times.add(Times.toMillis(moment, operands[0]), duration, sign));
        });
    }

    private static ScalarFunction concatenation(ScalarType left, ScalarType right) {
        return ScalarFunction.strict("+", List.of(left, right), left == right ? left : TEXT, operands -> {
            if (operands[0].length + operands[1].length > Limits.COMMAND_BYTES) {
                throw new ArithmeticException("the text is over the limit of " + Limits.COMMAND_BYTES + " bytes");
            }
            return Bytes.concat(operands[0], operands[1]);
        });
    }

    private static ScalarFunction negationOf(ScalarType type) {
        return ScalarFunction.unary(
                "_negate", type, type, value -> Numbers.write(type, Arithmetic.negate(Numbers.read(type, value))));
    }
}
