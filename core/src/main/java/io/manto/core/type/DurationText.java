package io.manto.core.type;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.error.MantoException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as text: {@code 1y2mo3d4h}, and ISO 8601's {@code P1Y2M3DT4H}, {@code P2W} and {@code P0001-02-03T...}. */
final class DurationText {
    static final String ZERO_TEXT = "0s";

    private enum Part {
        MONTHS,
        DAYS,
        NANOSECONDS
    }

    /** From the largest to the smallest, which is the order in which they must be written. */
    private enum Unit {
        YEARS("y", Part.MONTHS, 12),
        MONTHS("mo", Part.MONTHS, 1),
        WEEKS("w", Part.DAYS, 7),
        DAYS("d", Part.DAYS, 1),
        HOURS("h", Part.NANOSECONDS, 3_600_000_000_000L),
        MINUTES("m", Part.NANOSECONDS, 60_000_000_000L),
        SECONDS("s", Part.NANOSECONDS, 1_000_000_000),
        MILLISECONDS("ms", Part.NANOSECONDS, 1_000_000),
        MICROSECONDS("us", Part.NANOSECONDS, 1_000),
        NANOSECONDS("ns", Part.NANOSECONDS, 1);

        private final String symbol;
        private final Part part;
        private final long size;

        Unit(String symbol, Part part, long size) {
            this.symbol = symbol;
            this.part = part;
            this.size = size;
        }
    }

    private static final Pattern QUANTITY = Pattern.compile("\\G(\\d+)(\\D+)");
    private static final Pattern ISO =
            Pattern.compile("P(?:(\\d+)Y)?(?:(\\d+)M)?(?:(\\d+)D)?(?:T(?:(\\d+)H)?(?:(\\d+)M)?(?:(\\d+)S)?)?");
    private static final Pattern ISO_ALTERNATIVE =
            Pattern.compile("P(\\d{4})-(\\d\\d)-(\\d\\d)T(\\d\\d):(\\d\\d):(\\d\\d)");
    private static final Pattern ISO_WEEKS = Pattern.compile("P\\d+W");
    private static final List<Unit> ISO_UNITS =
            List.of(Unit.YEARS, Unit.MONTHS, Unit.DAYS, Unit.HOURS, Unit.MINUTES, Unit.SECONDS);
    private static final CqlDuration ZERO = new CqlDuration(0, 0, 0);

    private DurationText() {}

    static CqlDuration parse(String text) {
        try {
            return text.startsWith("-") ? parseUnsigned(text.substring(1)).negate() : parseUnsigned(text);
        } catch (ArithmeticException | NumberFormatException e) {
            throw INVALID.exception(
                    "Invalid duration. The total number of months and of days must be less or equal to %d, and of"
                            + " nanoseconds to %d",
                    Integer.MAX_VALUE, Long.MAX_VALUE);
        }
    }

    static String format(CqlDuration duration) {
        StringBuilder text = new StringBuilder(duration.isNegative() ? "-" : "");
        append(text, Part.MONTHS, duration.months());
        append(text, Part.DAYS, duration.days());
        append(text, Part.NANOSECONDS, duration.nanoseconds());
        return text.isEmpty() ? ZERO_TEXT : text.toString();
    }

    private static void append(StringBuilder text, Part part, long amount) {
        long rest = amount;
        for (Unit unit : Unit.values()) {
            if (unit.part == part && unit != Unit.WEEKS && rest / unit.size != 0) {
                text.append(Long.toUnsignedString(Math.abs(rest / unit.size))).append(unit.symbol);
                rest %= unit.size;
            }
        }
    }

    private static CqlDuration parseUnsigned(String text) {
        if (ISO_WEEKS.matcher(text).matches()) {
            return parseQuantities(text.substring(1));
        }
        Matcher iso = (text.contains(":") ? ISO_ALTERNATIVE : ISO).matcher(text);
        if (!iso.matches()) {
            return parseQuantities(text);
        }
        CqlDuration total = ZERO;
        for (int i = 0; i < ISO_UNITS.size(); i++) {
            String digits = iso.group(i + 1);
            total = digits == null ? total : add(total, digits, ISO_UNITS.get(i));
        }
        return total;
    }

    private static CqlDuration parseQuantities(String text) {
        Matcher quantity = QUANTITY.matcher(text);
        CqlDuration total = ZERO;
        Unit previous = null;
        while (quantity.find()) {
            Unit unit = unitOf(quantity.group(2), text);
            if (unit == previous) {
                throw INVALID.exception("Invalid duration. The %s are specified multiple times", nameOf(unit));
            }
            if (previous != null && unit.compareTo(previous) < 0) {
                throw INVALID.exception("Invalid duration. The %s should be after %s", nameOf(previous), nameOf(unit));
            }
            total = add(total, quantity.group(1), unit);
            if (quantity.end() == text.length()) {
                return total;
            }
            previous = unit;
        }
        throw unparseable(text);
    }

    private static Unit unitOf(String symbol, String text) {
        for (Unit unit : Unit.values()) {
            if (unit.symbol.equalsIgnoreCase(symbol.replace('µ', 'u'))) {
                return unit;
            }
        }
        throw unparseable(text);
    }

    private static CqlDuration add(CqlDuration total, String digits, Unit unit) {
        long amount = Math.multiplyExact(Long.parseLong(digits), unit.size);
        return new CqlDuration(
                Math.addExact(total.months(), unit.part == Part.MONTHS ? Math.toIntExact(amount) : 0),
                Math.addExact(total.days(), unit.part == Part.DAYS ? Math.toIntExact(amount) : 0),
                Math.addExact(total.nanoseconds(), unit.part == Part.NANOSECONDS ? amount : 0));
    }

    private static String nameOf(Unit unit) {
        return unit.name().toLowerCase(Locale.ROOT);
    }

    private static MantoException unparseable(String text) {
        return INVALID.exception("Unable to convert '%s' to a duration", ValueText.excerpt(text));
    }
}
