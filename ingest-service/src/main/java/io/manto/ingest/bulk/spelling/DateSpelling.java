package io.manto.ingest.bulk.spelling;

import static io.manto.core.error.ErrorCode.INVALID;
import static java.lang.Integer.parseInt;

import com.google.common.base.Ascii;
import io.manto.ingest.bulk.spelling.Habits.DateOrder;
import java.time.LocalDate;
import java.time.Month;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The date at the start of a text: 2024-01-31, 2024/1/31, 31.01.2024, 1/31/2024, 31 Jan 2024 or January 31, 2024. */
final class DateSpelling {
    private static final String WEEKDAY = "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?";
    private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
    private static final String MONTH = "(?<month>[a-z]{3,9})\\.?";
    private static final String YEAR = "(?<year>\\d{4}|\\d\\d)(?![\\d:])";

    private static final Pattern YEAR_FIRST =
            Pattern.compile("(\\d{4}|[+-]\\d{4,9})[-/.](\\d\\d?)[-/.](\\d\\d?)(?!\\d)");
    private static final Pattern NUMBERS = Pattern.compile("(\\d\\d?)[-/.](\\d\\d?)[-/.](\\d{4}|\\d\\d)(?!\\d)");
    private static final Pattern DAY_THEN_NAME =
            Pattern.compile(WEEKDAY + DAY + "\\.?[- /]?" + MONTH + ",?[- /]?" + YEAR);
    private static final Pattern NAME_THEN_DAY = Pattern.compile(WEEKDAY + MONTH + "[- /]" + DAY + ",?[- /]" + YEAR);

    /** As POSIX has it, 69 is 1969 and 68 is 2068. */
    private static final int FIRST_YEAR_OF_TWO_DIGITS = 1969;

    private static final int MONTHS = 12;

    private final Convention<DateOrder> order;

    /** @param rest what follows the date */
    record Start(LocalDate date, String rest) {}

    DateSpelling(@Nullable DateOrder given) {
        order = new Convention<>(given, "--date-order dmy or --date-order mdy");
    }

    /** Null if the text begins with no date. It throws {@code DateTimeException} for a day that does not exist. */
    @Nullable
    Start read(String text) {
        Matcher parts = YEAR_FIRST.matcher(text);
        LocalDate date;
        if (parts.lookingAt()) {
            date = LocalDate.of(parseInt(parts.group(1)), parseInt(parts.group(2)), parseInt(parts.group(3)));
        } else if (parts.usePattern(NUMBERS).lookingAt()) {
            date = fromNumbers(text, parseInt(parts.group(1)), parseInt(parts.group(2)), parts.group(3));
        } else if (parts.usePattern(DAY_THEN_NAME).lookingAt()
                || parts.usePattern(NAME_THEN_DAY).lookingAt()) {
            date = fromName(text, parseInt(parts.group("day")), month(parts.group("month")), parts.group("year"));
        } else {
            return null;
        }
        return new Start(date, text.substring(parts.end()));
    }

    private LocalDate fromNumbers(String text, int first, int second, String third) {
        if (isYearFirst(third)) {
            return LocalDate.of(inCentury(first), second, parseInt(third));
        }
        int year = year(text, third);
        return isDayFirst(text, first, second) ? LocalDate.of(year, second, first) : LocalDate.of(year, first, second);
    }

    private LocalDate fromName(String text, int day, Month month, String year) {
        return isYearFirst(year)
                ? LocalDate.of(inCentury(day), month, parseInt(year))
                : LocalDate.of(year(text, year), month, day);
    }

    private boolean isYearFirst(String last) {
        return order.given() == DateOrder.YMD && last.length() == 2;
    }

    private boolean isDayFirst(String text, int first, int second) {
        if (order.given() == DateOrder.YMD) {
            throw INVALID.exception("'%s' does not begin with its year", text);
        }
        if (order.given() != null || first == second || (first > MONTHS && second > MONTHS)) {
            return order.given() != DateOrder.MDY;
        }
        if (first > MONTHS || second > MONTHS) {
            order.observe(first > MONTHS ? DateOrder.DMY : DateOrder.MDY, text);
            return first > MONTHS;
        }
        return order.choose(text, "day first or month first", null) == DateOrder.DMY;
    }

    private int year(String text, String digits) {
        if (digits.length() > 2) {
            return parseInt(digits);
        }
        if (order.given() == null) {
            throw new Ambiguity(
                    "'%s' has a year of two digits. Give --date-order dmy, mdy or ymd, which reads years as 1969 to 2068",
                    text);
        }
        return inCentury(parseInt(digits));
    }

    private static int inCentury(int year) {
        return FIRST_YEAR_OF_TWO_DIGITS + Math.floorMod(year - FIRST_YEAR_OF_TWO_DIGITS, 100);
    }

    private static Month month(String name) {
        for (Month month : Month.values()) {
            if (month.name().startsWith(Ascii.toUpperCase(name))) {
                return month;
            }
        }
        throw INVALID.exception("'%s' is not the English name of a month", name);
    }
}
