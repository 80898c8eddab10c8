package io.manto.cql.function;

import io.manto.core.error.FunctionFailureException;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import java.time.DateTimeException;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One overload of a function, cast or operator.
 *
 * @param name as it was called, without the {@code system} keyspace; an operator's is its symbol
 * @param pure whether the result depends on the arguments alone
 */
public record ScalarFunction(String name, List<CqlType> parameterTypes, CqlType returnType, boolean pure, Body body)
        implements Signature {
    /** The computation. It may throw {@link ArithmeticException} and its like, which the caller reports. */
    @FunctionalInterface
    public interface Body {
        byte @Nullable [] apply(byte[] @Nullable [] arguments, Environment environment);
    }

    /** A computation that needs all of its arguments. */
    @FunctionalInterface
    interface StrictBody {
        byte @Nullable [] apply(byte[][] arguments);
    }

    /** A pure function that is null if any argument is null, or is the empty value of a type such as int. */
    static ScalarFunction strict(String name, List<CqlType> parameterTypes, CqlType returnType, StrictBody body) {
        return new ScalarFunction(name, parameterTypes, returnType, true, (arguments, environment) -> {
            byte[][] present = new byte[arguments.length][];
            for (int i = 0; i < arguments.length; i++) {
                byte[] argument = arguments[i];
                if (argument == null || isMissing(parameterTypes.get(i), argument)) {
                    return null;
                }
                present[i] = argument;
            }
            return body.apply(present);
        });
    }

    static ScalarFunction unary(String name, CqlType parameterType, CqlType returnType, UnaryOperator<byte[]> body) {
        return strict(name, List.of(parameterType), returnType, arguments -> body.apply(arguments[0]));
    }

    /** A function of no arguments that gives a new value each time. */
    static ScalarFunction generator(String name, CqlType returnType, Function<Environment, byte[]> body) {
        return new ScalarFunction(
                name, List.of(), returnType, false, (arguments, environment) -> body.apply(environment));
    }

    static boolean isMissing(CqlType type, byte[] value) {
        return value.length == 0 && !(type instanceof ScalarType scalar && scalar.isEmptyMeaningful());
    }

    /** The result, for valid values of the parameter types. */
    public byte @Nullable [] apply(byte[] @Nullable [] arguments, Environment environment) {
        try {
            return body.apply(arguments, environment);
        } catch (ArithmeticException | DateTimeException | IllegalArgumentException e) {
            throw failure(String.valueOf(e.getMessage()));
        }
    }

    ScalarFunction withName(String newName) {
        return new ScalarFunction(newName, parameterTypes, returnType, pure, body);
    }

    private FunctionFailureException failure(String cause) {
        List<String> types = parameterTypes.stream().map(CqlType::toCql).toList();
        String subject = name.length() == 1
                ? "the operation '" + String.join(" " + name + " ", types) + "'"
                : "execution of 'system." + name + types + "'";
        return new FunctionFailureException(name, types, subject + " failed: " + cause);
    }
}
