package io.manto.cql.select;

import io.manto.core.aggregate.AggregateCall;
import io.manto.core.aggregate.AggregateFunction;
import io.manto.core.aggregate.Fold;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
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
    /** An average of decimals is rounded at every row, as Cassandra's is, and so cannot be computed in parts. */
    static boolean isRunning(AggregateFunction function, CqlType argument) {
        return function == AggregateFunction.AVG && argument == ScalarType.DECIMAL;
    }

    Fold start() {
        return isRunning(function, argument.type()) ? new RunningAverage() : function.start(argument.type());
    }
}
