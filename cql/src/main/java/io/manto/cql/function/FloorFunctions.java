package io.manto.cql.function;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.type.ScalarType.DATE;
import static io.manto.core.type.ScalarType.DURATION;
import static io.manto.core.type.ScalarType.TIME;
import static io.manto.core.type.ScalarType.TIMESTAMP;
import static io.manto.core.type.ScalarType.TIMEUUID;

import io.manto.core.type.CqlDuration;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.ValueText;
import io.manto.core.type.Values;
import java.util.List;

/** {@code floor(moment, step[, start])}: the last of start, start + step, ... that is not after the moment. */
final class FloorFunctions {
    private static final long SHORTEST_MONTH_DAYS = 28;

    private FloorFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                floor(TIMESTAMP, TIMESTAMP, List.of(TIMESTAMP, DURATION)),
                floor(TIMESTAMP, TIMESTAMP, List.of(TIMESTAMP, DURATION, TIMESTAMP)),
                floor(TIMEUUID, TIMESTAMP, List.of(TIMEUUID, DURATION)),
                floor(TIMEUUID, TIMESTAMP, List.of(TIMEUUID, DURATION, TIMESTAMP)),
                floor(DATE, DATE, List.of(DATE, DURATION)),
                floor(DATE, DATE, List.of(DATE, DURATION, DATE)),
                ScalarFunction.strict("floor", List.of(TIME, DURATION), TIME, FloorFunctions::floorOfTime));
    }

    private static ScalarFunction floor(ScalarType from, ScalarType to, List<CqlType> parameterTypes) {
        return ScalarFunction.strict("floor", parameterTypes, to, arguments -> {
            CqlDuration step = step(arguments[1]);
            if (!Times.hasPrecisionOf(to, step)) {
                throw INVALID.exception(
                        "The floor %scannot be computed for the %s duration as precision is below 1 %s",
                        to == DATE ? "on date values " : "",
                        ValueText.toPlainText(DURATION, arguments[1]),
                        Times.stepOf(to));
            }
            long start = arguments.length > 2 ? Times.toMillis(to, arguments[2]) : 0;
            return Times.fromMillis(to, floorMillis(Times.toMillis(from, arguments[0]), step, start));
        });
    }

    private static long floorMillis(long moment, CqlDuration step, long start) {
        if (start > moment) {
            throw INVALID.exception("The floor function starting time is greater than the provided time");
        }
        long elapsed = Math.subtractExact(moment, start);
        long shortestStep = (step.months() * SHORTEST_MONTH_DAYS + step.days()) * Times.MILLIS_PER_DAY
                + step.nanoseconds() / Times.NANOS_PER_MILLI;
        if (step.months() == 0) {
            return shortestStep == 0 ? moment : moment - elapsed % shortestStep;
        }
        // Months differ in length, so the number of steps is found by bisection.
        long low = 0;
        long high = elapsed / shortestStep;
        while (low < high) {
            long middle = (low + high + 1) / 2;
            if (Times.add(start, step, middle) <= moment) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return Times.add(start, step, low);
    }

    private static byte[] floorOfTime(byte[][] arguments) {
        CqlDuration step = step(arguments[1]);
        if (step.months() != 0 || step.days() != 0 || step.nanoseconds() > Times.NANOS_PER_DAY) {
            throw INVALID.exception("For time values, the floor can only be computed for durations smaller that a day");
        }
        long time = Values.toLong(arguments[0]);
        return Values.ofLong(step.nanoseconds() == 0 ? time : time - time % step.nanoseconds());
    }

    private static CqlDuration step(byte[] value) {
        CqlDuration step = CqlDuration.fromValue(value);
        if (step.isNegative()) {
            throw INVALID.exception("Negative durations are not supported by the floor function");
        }
        return step;
    }
}
