package io.manto.ingest.bulk.spelling;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.type.ValueText.excerpt;
import static java.time.ZoneOffset.UTC;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import io.manto.ingest.bulk.spelling.Habits.DateNumbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Timestamps, dates and times. Unlike CQL, it moves no day into its month, and reads no bare number blindly. */
final class TimeSpelling {
    private static final String CLOCK =
            "(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?"
                    + "(?:\\h?(?<half>[AaPp])\\.?[Mm]\\b\\.?)?";
    private static final String ZONE = "(?: ?(?<zone>Z|[+-]\\d\\d(?::?\\d\\d)?|\\p{Alpha}[\\w/+:-]{1,40}))?";
    private static final Pattern TIME = Pattern.compile(CLOCK);
    private static final Pattern AFTER_DATE = Pattern.compile("(?:(?:[Tt]|,? +)" + CLOCK + ")?" + ZONE);
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,19}(?:\\.\\d{1,20})?");
    private static final Pattern COMPACT_DATE = Pattern.compile("(?:19|20)\\d\\d(?:0[1-9]|1[0-2])[0-3]\\d");
    /** From 1973 to 2286. As seconds or microseconds, these would be absurd. */
    private static final Pattern SURELY_MILLIS = Pattern.compile("0|-?[1-9]\\d{11,12}");

    private static final int MOST_CHARACTERS = 100;
    private static final long DAY_MILLIS = 86_400_000;
    private static final LocalDateTime SPREADSHEET_EPOCH = LocalDateTime.of(1899, 12, 30, 0, 0);

    private final Habits habits;
    private final DateSpelling dates;

    TimeSpelling(Habits habits) {
        this.habits = habits;
        dates = new DateSpelling(habits.dateOrder());
    }

    byte[] read(ScalarType type, String text) {
        try {
            if (type == ScalarType.TIME) {
                return Values.ofLong(time(text).toNanoOfDay());
            }
            ZonedDateTime moment = moment(text);
            if (type == ScalarType.TIMESTAMP) {
                return Values.ofLong(moment.toInstant().toEpochMilli());
            }
            if (!moment.isEqual(moment.toLocalDate().atStartOfDay(moment.getZone()))) {
                throw new DateTimeException("it has a time of day, which would be lost");
            }
            return Values.ofDate(moment.toLocalDate());
        } catch (DateTimeException | ArithmeticException e) {
            throw INVALID.exception("'%s' is not a %s: %s", excerpt(text), type.toCql(), e.getMessage());
        }
    }

    private ZonedDateTime moment(String text) {
        int utcSuffix = text.endsWith("Z") ? 1 : text.endsWith("+0000") ? 5 : 0;
        LocalDateTime usual = IsoMoment.read(text, text.length() - utcSuffix);
        return usual == null ? unusualMoment(text) : inZone(usual, utcSuffix > 0 ? UTC : habits.zone());
    }

    private static ZonedDateTime inZone(LocalDateTime local, ZoneId zone) {
        if (!local.toLocalTime().equals(LocalTime.MIDNIGHT)
                && !(zone instanceof ZoneOffset)
                && zone.getRules().getTransition(local) != null) {
            throw new DateTimeException("clocks in " + zone + " skip or repeat that time, so it needs an offset");
        }
        return local.atZone(zone);
    }

    private ZonedDateTime unusualMoment(String text) {
        DateSpelling.Start start = text.length() > MOST_CHARACTERS ? null : dates.read(text);
        if (start == null && NUMBER.matcher(text).matches()) {
            return fromNumber(text);
        }
        Matcher rest = AFTER_DATE.matcher(start == null ? "" : start.rest());
        if (start == null || !rest.matches()) {
            throw new DateTimeException("write it like 2030-12-31 or 2030-12-31 23:59:59+0100");
        }
        LocalTime time = rest.start("hour") < 0 ? LocalTime.MIDNIGHT : clock(rest);
        String zone = rest.group("zone");
        return inZone(start.date().atTime(time), zone == null ? habits.zone() : ZoneId.of(zone));
    }

    private ZonedDateTime fromNumber(String text) {
        DateNumbers unit = habits.dateNumbers();
        if (unit == null && COMPACT_DATE.matcher(text).matches()) {
            return LocalDate.parse(text, DateTimeFormatter.BASIC_ISO_DATE).atStartOfDay(habits.zone());
        }
        if (unit == null && !SURELY_MILLIS.matcher(text).matches()) {
            throw new Ambiguity(
                    "'%s' is a bare number, which could count many things. Give --date-numbers spreadsheet for a"
                            + " serial number, or millis, seconds or days for a count since 1970",
                    text);
        }
        return switch (unit == null ? DateNumbers.MILLIS : unit) {
            case MILLIS -> sinceEpoch(text, 1);
            case SECONDS -> sinceEpoch(text, 1000);
            case DAYS -> sinceEpoch(text, DAY_MILLIS);
            // Its fraction has too few digits to be trusted below a second.
            case SPREADSHEET ->
                SPREADSHEET_EPOCH.plusSeconds(times(text, DAY_MILLIS / 1000)).atZone(habits.zone());
        };
    }

    private static ZonedDateTime sinceEpoch(String count, long unitMillis) {
        return Instant.ofEpochMilli(times(count, unitMillis)).atZone(UTC);
    }

    private static long times(String number, long factor) {
        return new BigDecimal(number)
                .multiply(BigDecimal.valueOf(factor))
                .setScale(0, RoundingMode.HALF_UP)
                .longValueExact();
    }

    private static LocalTime time(String text) {
        Matcher parts = TIME.matcher(text);
        if (!parts.matches()) {
            throw new DateTimeException("write it like 23:59:59.999");
        }
        return clock(parts);
    }

    private static LocalTime clock(Matcher parts) {
        int hour = Integer.parseInt(parts.group("hour"));
        String half = parts.group("half");
        if (half != null) {
            if (hour < 1 || hour > 12) {
                throw new DateTimeException("with AM or PM, the hour is from 1 to 12");
            }
            hour = hour % 12 + (Ascii.equalsIgnoreCase(half, "p") ? 12 : 0);
        }
        return LocalTime.of(
                hour,
                Integer.parseInt(parts.group("minute")),
                padded(parts, "second", 2),
                padded(parts, "fraction", 9));
    }

    private static int padded(Matcher parts, String group, int digits) {
        return Integer.parseInt(Strings.padEnd(Strings.nullToEmpty(parts.group(group)), digits, '0'));
    }
}
