package io.manto.cql.function;

import static io.manto.core.error.ErrorCode.INVALID;
import static java.util.stream.Collectors.joining;

import io.manto.core.type.CqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses among overloads by Cassandra's rule: one that fits exactly, or else the only one that fits at all. */
public final class Overloads {
    private Overloads() {}

    /** The overload to call, or {@code INVALID}. The result's expected type, if known, narrows several candidates. */
    public static <T extends Signature> T choose(
            String name, List<T> candidates, List<Argument> arguments, @Nullable CqlType expected) {
        if (candidates.size() == 1) {
            checkArguments(name, candidates.get(0).parameterTypes(), arguments);
            return candidates.get(0);
        }
        List<T> best = best(candidates, arguments, expected);
        if (best.isEmpty()) {
            throw INVALID.exception(
                    "Invalid call to function %s, none of its type signatures match (known type signatures: %s)",
                    name, describe(name, candidates));
        }
        if (best.size() > 1) {
            throw INVALID.exception(
                    "Ambiguous call to function %s (can be matched by following signatures: %s): use type casts to"
                            + " disambiguate",
                    name, describe(name, best));
        }
        return best.get(0);
    }

    /** The first exact fit alone, or else every weak one. */
    static <T extends Signature> List<T> best(
            List<T> candidates, List<Argument> arguments, @Nullable CqlType expected) {
        List<T> weak = new ArrayList<>();
        for (T candidate : candidates) {
            if (expected != null && Fit.of(candidate.returnType(), expected) == Fit.NONE) {
                continue;
            }
            Fit fit = fit(candidate.parameterTypes(), arguments);
            if (fit == Fit.EXACT) {
                return List.of(candidate);
            }
            if (fit == Fit.WEAK) {
                weak.add(candidate);
            }
        }
        return weak;
    }

    private static Fit fit(List<CqlType> parameterTypes, List<Argument> arguments) {
        Fit fit = parameterTypes.size() == arguments.size() ? Fit.EXACT : Fit.NONE;
        for (int i = 0; i < arguments.size() && fit != Fit.NONE; i++) {
            fit = fit.and(arguments.get(i).fit(parameterTypes.get(i)));
        }
        return fit;
    }

    private static void checkArguments(String name, List<CqlType> parameterTypes, List<Argument> arguments) {
        if (parameterTypes.size() != arguments.size()) {
            throw INVALID.exception(
                    "Invalid number of arguments in call to function system.%s: %d required but %d provided",
                    name, parameterTypes.size(), arguments.size());
        }
        for (int i = 0; i < arguments.size(); i++) {
            if (arguments.get(i).fit(parameterTypes.get(i)) == Fit.NONE) {
                throw INVALID.exception(
                        "Type error: %s cannot be passed as argument %d of function system.%s of type %s",
                        arguments.get(i), i, name, parameterTypes.get(i).toCql());
            }
        }
    }

    private static String describe(String name, List<? extends Signature> signatures) {
        return signatures.stream()
                .map(signature -> "system." + name + " : "
                        + signature.parameterTypes().stream()
                                .map(CqlType::toCql)
                                .collect(joining(", ", "(", ")"))
                        + " -> " + signature.returnType().toCql())
                .collect(joining(", "));
    }
}
