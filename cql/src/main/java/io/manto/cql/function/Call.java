package io.manto.cql.function;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.type.CqlType;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A call to a generic function, whose signature is made from the types of what is passed to it. */
record Call(String name, List<Argument> arguments, @Nullable CqlType expected) {
    void checkCount(int least, int most) {
        if (arguments.size() < least || arguments.size() > most) {
            throw INVALID.exception(
                    "Invalid number of arguments for function system.%s: %s required but %d provided",
                    name, least == most ? least : least + " or " + most, arguments.size());
        }
    }

    /** The type of the first argument, which decides the signature. */
    CqlType subjectType() {
        return subjectTypeOr(null);
    }

    CqlType subjectType(Predicate<CqlType> allowed, String requirement) {
        CqlType type = subjectType();
        if (!allowed.test(type)) {
            throw INVALID.exception(
                    "Function system.%s requires %s, but found argument %s of type %s",
                    name, requirement, arguments.get(0), type.toCql());
        }
        return type;
    }

    CqlType subjectTypeOr(@Nullable CqlType fallback) {
        CqlType type = arguments.get(0).naturalType();
        if (type != null) {
            return type;
        }
        if (fallback == null) {
            throw INVALID.exception(
                    "Cannot infer type of argument %s in call to function system.%s: use type casts to disambiguate",
                    arguments.get(0), name);
        }
        return fallback;
    }
}
