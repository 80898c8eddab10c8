package io.manto.cql.term;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.Values;
import io.manto.cql.function.ScalarFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function, cast or operator applied to terms. */
record Application(ScalarFunction function, List<Term> arguments, CqlType receiverType) implements Term {
    @Override
    public byte @Nullable [] evaluate(Bindings bindings) {
        byte[] @Nullable [] values = new byte[arguments.size()][];
        for (int i = 0; i < values.length; i++) {
            values[i] = arguments.get(i).evaluate(bindings);
            if (Values.isUnset(values[i])) {
                throw INVALID.exception("Invalid unset value for argument in call to function %s", function.name());
            }
        }
        byte[] result = function.apply(values, bindings.environment());
        if (result != null && !receiverType.equals(function.returnType())) {
            // A result that only weakly fits may not be valid here: an int can be empty, and a date cannot.
            receiverType.validate(result);
            return Composites.normalize(receiverType, result);
        }
        return result;
    }

    @Override
    public boolean hasMarkers() {
        return arguments.stream().anyMatch(Term::hasMarkers);
    }
}
