package io.manto.cql.function;

import io.manto.core.aggregate.AggregateFunction;
import io.manto.core.aggregate.Fold;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The average of decimals in a query: each value moves it by its share, rounded to the places seen so far. */
public final class RunningAverage implements Fold {
    private BigDecimal average = BigDecimal.ZERO;
    private long count;

    /** Whether the aggregate is this one. Being rounded at every value, it cannot be computed in parts. */
    public static boolean replaces(AggregateFunction function, CqlType argument) {
        return function == AggregateFunction.AVG && argument == ScalarType.DECIMAL;
    }

    @Override
    public void add(byte @Nullable [] value) {
        if (value != null && value.length > 0) {
            BigDecimal distance = AggregateFunction.summable(value).subtract(average);
            average = average.add(distance.divide(BigDecimal.valueOf(++count), RoundingMode.HALF_EVEN));
        }
    }

    @Override
    public byte[] result() {
        return Values.ofDecimal(average);
    }
}
