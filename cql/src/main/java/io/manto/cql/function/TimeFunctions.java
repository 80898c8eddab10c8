package io.manto.cql.function;

import static io.manto.core.type.ScalarType.BIGINT;
import static io.manto.core.type.ScalarType.DATE;
import static io.manto.core.type.ScalarType.TIME;
import static io.manto.core.type.ScalarType.TIMESTAMP;
import static io.manto.core.type.ScalarType.TIMEUUID;
import static io.manto.cql.function.ScalarFunction.generator;

import io.manto.core.type.ScalarType;
import io.manto.core.type.Uuids;
import io.manto.core.type.Values;
import java.util.List;

/** The current time, new UUIDs, and conversions among the types that name a moment. */
final class TimeFunctions {
    private TimeFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                generator("uuid", ScalarType.UUID, Environment::nextRandomUuid),
                generator("now", TIMEUUID, Environment::nextTimeUuid),
                generator("current_timeuuid", TIMEUUID, Environment::nextTimeUuid),
                generator("current_timestamp", TIMESTAMP, environment -> Values.ofLong(environment.millis())),
                generator("current_date", DATE, environment -> Times.fromMillis(DATE, environment.millis())),
                generator("current_time", TIME, environment -> timeOfDay(environment.millis())),
                timeUuidBound("min_timeuuid", 0, Uuids.LOWEST_NODE),
                timeUuidBound("max_timeuuid", Uuids.TICKS_PER_MILLISECOND - 1, Uuids.HIGHEST_NODE),
                conversion("to_date", TIMESTAMP, DATE),
                conversion("to_date", TIMEUUID, DATE),
                conversion("to_timestamp", DATE, TIMESTAMP),
                conversion("to_timestamp", TIMEUUID, TIMESTAMP),
                conversion("to_unix_timestamp", TIMESTAMP, BIGINT),
                conversion("to_unix_timestamp", DATE, BIGINT),
                conversion("to_unix_timestamp", TIMEUUID, BIGINT));
    }

    static ScalarFunction conversion(String name, ScalarType from, ScalarType to) {
        return ScalarFunction.unary(name, from, to, value -> Times.fromMillis(to, Times.toMillis(from, value)));
    }

    private static ScalarFunction timeUuidBound(String name, long tick, long node) {
        return ScalarFunction.unary(
                name, TIMESTAMP, TIMEUUID, value -> Uuids.timeUuid(Uuids.ticksOf(Values.toLong(value)) + tick, node));
    }

    private static byte[] timeOfDay(long millis) {
        return Values.ofLong(Math.floorMod(millis, Times.MILLIS_PER_DAY) * Times.NANOS_PER_MILLI);
    }
}
