package io.manto.cql.term;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.type.ScalarType.ASCII;
import static io.manto.core.type.ScalarType.BIGINT;
import static io.manto.core.type.ScalarType.DATE;
import static io.manto.core.type.ScalarType.DECIMAL;
import static io.manto.core.type.ScalarType.DOUBLE;
import static io.manto.core.type.ScalarType.TIME;
import static io.manto.core.type.ScalarType.TIMESTAMP;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.ValueText;
import io.manto.core.type.Values;
import io.manto.cql.function.Fit;
import io.manto.cql.syntax.Expression.Literal;
import java.math.BigDecimal;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The types that a constant can take, which its spelling decides. */
final class Literals {
    private Literals() {}

    static Constant compile(Literal literal, Receiver receiver) {
        if (literal.kind() == Literal.Kind.NULL) {
            return Constant.NULL;
        }
        if (receiver.type() instanceof ScalarType type && canBe(literal.kind(), type)) {
            return new Constant(ValueText.parse(type, literal.text()));
        }
        throw INVALID.exception(
                "Invalid %s constant (%s) for \"%s\" of type %s",
                literal.kind(),
                ValueText.excerpt(literal.text()),
                receiver.name(),
                receiver.type().toCql());
    }

    static Fit fit(Literal literal, CqlType type) {
        if (literal.kind() == Literal.Kind.NULL) {
            return Fit.WEAK;
        }
        if (!(type instanceof ScalarType scalar && canBe(literal.kind(), scalar))) {
            return Fit.NONE;
        }
        return type == naturalType(literal) ? Fit.EXACT : Fit.WEAK;
    }

    /** The narrowest of the usual types that holds the constant. */
    static @Nullable ScalarType naturalType(Literal literal) {
        String text = literal.text();
        return switch (literal.kind()) {
            case STRING -> CharMatcher.ascii().matchesAllOf(text) ? ASCII : ScalarType.TEXT;
            case INTEGER -> integerType(text);
            case FLOAT -> isExactDouble(text) ? DOUBLE : DECIMAL;
            case BOOLEAN -> ScalarType.BOOLEAN;
            case UUID -> UUID.fromString(text).version() == 1 ? ScalarType.TIMEUUID : ScalarType.UUID;
            case HEX -> ScalarType.BLOB;
            case DURATION -> ScalarType.DURATION;
            case NULL -> null;
        };
    }

    private static boolean canBe(Literal.Kind kind, ScalarType type) {
        boolean temporal = type == DATE || type == TIME || type == TIMESTAMP;
        return switch (kind) {
            case STRING -> type.isText() || temporal || type == ScalarType.INET;
            case INTEGER -> type.isNumber() || temporal || type == ScalarType.DURATION;
            case FLOAT -> type.isNumber() && !type.isInteger();
            case BOOLEAN -> type == ScalarType.BOOLEAN;
            case UUID -> type == ScalarType.UUID || type == ScalarType.TIMEUUID;
            case HEX -> type == ScalarType.BLOB;
            case DURATION -> type == ScalarType.DURATION;
            case NULL -> true;
        };
    }

    private static ScalarType integerType(String text) {
        if (Ints.tryParse(text) != null) {
            return ScalarType.INT;
        }
        return Longs.tryParse(text) != null ? BIGINT : ScalarType.VARINT;
    }

    private static boolean isExactDouble(String text) {
        if (text.endsWith("NaN") || text.endsWith("Infinity")) {
            return true;
        }
        BigDecimal exact = Values.toDecimal(ValueText.parse(DECIMAL, text));
        double rounded = Double.parseDouble(text);
        return Double.isFinite(rounded) && BigDecimal.valueOf(rounded).compareTo(exact) == 0;
    }
}
