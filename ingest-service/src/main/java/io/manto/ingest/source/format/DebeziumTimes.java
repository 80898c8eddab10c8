package io.manto.ingest.source.format;

import static io.manto.core.error.ErrorCode.INVALID;
import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.MICROS;
import static java.time.temporal.ChronoUnit.MILLIS;
import static java.time.temporal.ChronoUnit.NANOS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.manto.core.error.MantoException;
import io.manto.core.type.ScalarType;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;

/** Debezium's dates, times and timestamps: ISO text, or a number whose unit is in its schema. */
final class DebeziumTimes {
    /** By the last part of the logical type's name, which Debezium's types share with Kafka Connect's. */
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "Date", DAYS,
            "Time", MILLIS,
            "Timestamp", MILLIS,
            "MicroTime", MICROS,
            "MicroTimestamp", MICROS,
            "MicroDuration", MICROS,
            "NanoTime", NANOS,
            "NanoTimestamp", NANOS,
            "NanoDuration", NANOS);

    private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();
    /** The year 2286. */
    private static final long PLAUSIBLE_MILLIS = 10_000_000_000_000L;
    /** The end of the year 9999, which databases use for "never". */
    private static final long POSSIBLE_MILLIS = 253_402_300_800_000L;

    private static final int THOUSAND = 1000;

    private DebeziumTimes() {}

    static JsonNode respell(ScalarType type, Datum datum) {
        JsonNode json = datum.json();
        try {
            if (json.isIntegralNumber() && json.canConvertToLong()) {
                return fromNumber(type, json.longValue(), unit(type, datum));
            }
            return json.isTextual() ? fromText(type, json.textValue()) : json;
        } catch (DateTimeException | ArithmeticException e) {
            if (json.isTextual()) {
                return json;
            }
            throw INVALID.exception("%s is out of range for a %s", json, type.toCql());
        }
    }

    private static JsonNode fromNumber(ScalarType type, long number, ChronoUnit unit) {
        Duration amount = Duration.of(number, unit);
        return switch (type) {
            case DATE -> text(LocalDate.ofInstant(Instant.EPOCH.plus(amount), ZoneOffset.UTC));
            case TIMESTAMP -> LongNode.valueOf(Instant.EPOCH.plus(amount).toEpochMilli());
            case TIME -> text(amount.toNanos());
            default -> text(amount.toNanos() + "ns");
        };
    }

    private static JsonNode fromText(ScalarType type, String iso) {
        return switch (type) {
            case DATE -> text(LocalDate.parse(iso, DateTimeFormatter.ISO_DATE));
            case TIMESTAMP ->
                LongNode.valueOf(OffsetDateTime.parse(iso).toInstant().toEpochMilli());
            case TIME ->
                text(OffsetTime.parse(iso)
                        .withOffsetSameInstant(ZoneOffset.UTC)
                        .toLocalTime()
                        .toNanoOfDay());
            default -> text(iso);
        };
    }

    private static ChronoUnit unit(ScalarType type, Datum datum) {
        String logicalType = datum.logicalType();
        ChronoUnit declared = UNITS.get(logicalType.substring(logicalType.lastIndexOf('.') + 1));
        if (declared != null) {
            return declared;
        }
        long number = datum.json().longValue();
        return switch (type) {
            case DATE -> DAYS;
            case TIMESTAMP -> timestampUnit(number);
            case TIME -> timeUnit(number);
            default -> MICROS;
        };
    }

    /** The coarsest unit in which the number is a timestamp at all, if it is then also a plausible one. */
    private static ChronoUnit timestampUnit(long number) {
        long size = Math.absExact(number);
        for (ChronoUnit unit : List.of(MILLIS, MICROS)) {
            if (size < PLAUSIBLE_MILLIS) {
                return unit;
            }
            if (size < POSSIBLE_MILLIS) {
                throw ambiguous(number);
            }
            size /= THOUSAND;
        }
        return NANOS;
    }

    /** Microseconds are Debezium's default for a TIME column. */
    private static ChronoUnit timeUnit(long number) {
        if (number > 0 && number < DAY_MILLIS) {
            throw ambiguous(number);
        }
        return number < DAY_MILLIS * THOUSAND ? MICROS : NANOS;
    }

    private static MantoException ambiguous(long number) {
        return INVALID.exception(
                "The unit of %d is unclear: enable the converter's schemas, or set time.precision.mode=isostring",
                number);
    }

    private static JsonNode text(Object value) {
        return TextNode.valueOf(value.toString());
    }
}
