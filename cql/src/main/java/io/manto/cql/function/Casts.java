package io.manto.cql.function;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.type.ScalarType.ASCII;
import static io.manto.core.type.ScalarType.DATE;
import static io.manto.core.type.ScalarType.TEXT;
import static io.manto.core.type.ScalarType.TIMESTAMP;
import static io.manto.core.type.ScalarType.TIMEUUID;

import io.manto.core.type.ScalarType;
import io.manto.core.type.ValueText;
import io.manto.core.type.Values;
import java.util.ArrayList;
import java.util.List;

/** {@code CAST}: among numbers, among moments, and from most scalars to text. */
public final class Casts {
    private Casts() {}

    /** The cast of the argument to the type, or {@code INVALID}. */
    public static ScalarFunction resolve(Argument argument, ScalarType to) {
        String name = "cast_as_" + to.toCql();
        if (argument.naturalType() == to) {
            return new ScalarFunction(name, List.of(to), to, true, (arguments, environment) -> arguments[0]);
        }
        List<ScalarFunction> casts = castsTo(name, to);
        if (Overloads.best(casts, List.of(argument), null).isEmpty()) {
            throw INVALID.exception(
                    "Invalid call to function system.%s, none of its type signatures match: %s cannot be cast to %s",
                    name, argument, to.toCql());
        }
        return Overloads.choose(name, casts, List.of(argument), null);
    }

    private static List<ScalarFunction> castsTo(String name, ScalarType to) {
        List<ScalarFunction> casts = new ArrayList<>();
        for (ScalarType from : ScalarType.values()) {
            if (from == to) {
                continue;
            }
            if (from.isNumber() && to.isNumber() && to != ScalarType.COUNTER) {
                casts.add(ScalarFunction.unary(name, from, to, value -> Numbers.write(to, Numbers.read(from, value))));
            } else if ((from == TIMEUUID || from == TIMESTAMP || from == DATE) && (to == TIMESTAMP || to == DATE)) {
                casts.add(TimeFunctions.conversion(name, from, to));
            } else if ((to == TEXT || to == ASCII) && hasText(from)) {
                casts.add(ScalarFunction.unary(
                        name, from, to, value -> Values.ofText(ValueText.toPlainText(from, value))));
            }
        }
        return casts;
    }

    private static boolean hasText(ScalarType type) {
        return type != TEXT && type != ScalarType.BLOB && type != ScalarType.DURATION;
    }
}
