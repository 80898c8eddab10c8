package io.manto.cql.function;

import static java.time.ZoneOffset.UTC;

import io.manto.core.type.CqlDuration;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Uuids;
import io.manto.core.type.Values;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;

/** Timestamps, dates and time UUIDs as what they all name: milliseconds since 1970, in UTC. */
final class Times {
    static final long MILLIS_PER_DAY = 86_400_000;
    static final long NANOS_PER_MILLI = 1_000_000;
    static final long NANOS_PER_DAY = MILLIS_PER_DAY * NANOS_PER_MILLI;

    private Times() {}

    static long toMillis(ScalarType type, byte[] value) {
        return switch (type) {
            case DATE -> Values.toDate(value).toEpochDay() * MILLIS_PER_DAY;
            case TIMEUUID -> Uuids.unixMillis(value);
            default -> Values.toLong(value);
        };
    }

    /** A date, a timestamp or a bigint. As in Cassandra, a moment before 1970 rounds up to its date. */
    static byte[] fromMillis(ScalarType type, long millis) {
        return type == ScalarType.DATE
                ? Values.ofDate(LocalDate.ofEpochDay(Duration.ofMillis(millis).toDays()))
                : Values.ofLong(millis);
    }

    /** Adds the duration's months, then its days, then the rest, each taken {@code times} times. */
    static long add(long millis, CqlDuration duration, long times) {
        return Instant.ofEpochMilli(millis)
                .atOffset(UTC)
                .plusMonths(times * duration.months())
                .plusDays(times * duration.days())
                .toInstant()
                .plusMillis(times * (duration.nanoseconds() / NANOS_PER_MILLI))
                .toEpochMilli();
    }

    /** Whether the duration is a whole number of the steps in which the type counts. */
    static boolean hasPrecisionOf(ScalarType type, CqlDuration duration) {
        return duration.nanoseconds() % (type == ScalarType.DATE ? NANOS_PER_DAY : NANOS_PER_MILLI) == 0;
    }

    static String stepOf(ScalarType type) {
        return type == ScalarType.DATE ? "day" : "millisecond";
    }
}
