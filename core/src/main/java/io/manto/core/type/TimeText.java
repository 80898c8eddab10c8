package io.manto.core.type;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.type.ValueText.excerpt;
import static java.time.ZoneOffset.UTC;

import com.google.common.base.Strings;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Timestamps, dates and times as text. A timestamp without a zone is in UTC, wherever the server runs. */
final class TimeText {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+");
    private static final String ZONE = "(?: ?(?<offset>Z|[+-]\\d\\d(?::?\\d\\d)?)| (?<zone>\\p{Alpha}.{1,64}))?";
    private static final Pattern DAY =
            Pattern.compile("(?<year>\\d{4}|-\\d{4,9}|\\+\\d{5,9})-(?<month>\\d\\d)-(?<day>\\d\\d)" + ZONE);
    private static final Pattern DAY_AND_TIME = Pattern.compile("(?<year>[+-]?\\d+)-(?<month>\\d+)-(?<day>\\d+)[T ]"
            + "(?<hour>\\d+):(?<minute>\\d+)(?::(?<second>\\d+)(?:\\.(?<fraction>\\d{0,9}))?)?" + ZONE);
    private static final Pattern TIME =
            Pattern.compile("\\s*\\+?(?<hour>\\d+):(?<minute>\\d+):(?<second>\\d+)(?:\\.(?<fraction>\\d{1,9}))?\\s*");

    private static final DateTimeFormatter ZONE_NAME = DateTimeFormatter.ofPattern("[zzzz][z]", Locale.US);
    private static final DateTimeFormatter TIMESTAMP_FORMAT =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX", Locale.US).withZone(UTC);
    private static final DateTimeFormatter TIME_FORMAT = DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSSSSS", Locale.US);

    private TimeText() {}

    static long parseTimestamp(String text) {
        if (NUMBER.matcher(text).matches()) {
            return Long.parseLong(text);
        }
        try {
            Matcher parts = DAY_AND_TIME.matcher(text);
            if (parts.matches()) {
                return toMillis(dateAndTime(parts), parts);
            }
            parts = DAY.matcher(text);
            if (parts.matches()) {
                return toMillis(date(parts).atStartOfDay(), parts);
            }
        } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
            throw INVALID.exception(
                    "Unable to parse a date/time from '%s': %s",
                    excerpt(text), excerpt(String.valueOf(e.getMessage())));
        }
        throw INVALID.exception(
                "Unable to parse a date/time from '%s': expected one like '2030-12-31 23:59:59.999+0100'",
                excerpt(text));
    }

    static String formatTimestamp(long millis) {
        return TIMESTAMP_FORMAT.format(Instant.ofEpochMilli(millis));
    }

    static byte[] parseDate(String text) {
        if (NUMBER.matcher(text).matches()) {
            return Values.ofInt(Integer.parseUnsignedInt(text));
        }
        try {
            return Values.ofDate(LocalDate.parse(text));
        } catch (DateTimeException | ArithmeticException e) {
            throw INVALID.exception(
                    "Unable to coerce '%s' to a formatted date (long): expected one like '2030-12-31'", excerpt(text));
        }
    }

    static long parseTime(String text) {
        try {
            if (NUMBER.matcher(text).matches()) {
                return ChronoField.NANO_OF_DAY.checkValidValue(Long.parseLong(text));
            }
            Matcher parts = TIME.matcher(text);
            if (parts.matches()) {
                return time(number(parts, "hour"), parts).toNanoOfDay();
            }
        } catch (DateTimeException e) {
            throw INVALID.exception(
                    "Unable to coerce '%s' to a formatted time (long): %s", excerpt(text), e.getMessage());
        }
        throw INVALID.exception(
                "Unable to coerce '%s' to a formatted time (long): expected one like '23:59:59.999'", excerpt(text));
    }

    /** A bound time is not held to the length of a day; one outside it shows as its number. */
    static String formatTime(long nanos) {
        return nanos >= 0 && nanos < Duration.ofDays(1).toNanos()
                ? TIME_FORMAT.format(LocalTime.ofNanoOfDay(nanos))
                : Long.toString(nanos);
    }

    /** As in Cassandra, a day up to 31 that its month lacks is the month's last. */
    private static LocalDate date(Matcher parts) {
        return Year.of(number(parts, "year"))
                .atMonth(1)
                .atDay(number(parts, "day"))
                .withMonth(number(parts, "month"));
    }

    private static LocalDateTime dateAndTime(Matcher parts) {
        int hour = number(parts, "hour");
        boolean endOfDay = hour == 24 && time(0, parts).equals(LocalTime.MIDNIGHT);
        return endOfDay ? date(parts).plusDays(1).atStartOfDay() : date(parts).atTime(time(hour, parts));
    }

    private static LocalTime time(int hour, Matcher parts) {
        int nanos = Integer.parseInt(Strings.padEnd(Strings.nullToEmpty(parts.group("fraction")), 9, '0'));
        return LocalTime.of(hour, number(parts, "minute"), number(parts, "second"), nanos);
    }

    private static long toMillis(LocalDateTime local, Matcher parts) {
        return local.atZone(zone(parts.group("offset"), parts.group("zone")))
                .toInstant()
                .toEpochMilli();
    }

    private static ZoneId zone(@Nullable String offset, @Nullable String name) {
        if (offset != null) {
            return ZoneOffset.of(offset);
        }
        return name == null ? UTC : ZONE_NAME.parse(name, ZoneId::from);
    }

    private static int number(Matcher parts, String group) {
        String digits = parts.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
