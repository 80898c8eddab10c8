package io.manto.cql.select;

import io.manto.core.aggregate.AggregateCall;
import io.manto.core.aggregate.AggregateFunction;
import io.manto.core.aggregate.Fold;
import io.manto.cql.function.RunningAverage;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate of a selection.
 *
 * @param call the same aggregate as a storage node computes it, if it can
 */
record Aggregate(
        AggregateFunction function,
        Selector argument,
        @Nullable AggregateCall call) {
    Fold start() {
        return RunningAverage.replaces(function, argument.type())
                ? new RunningAverage()
                : function.start(argument.type());
    }
}
