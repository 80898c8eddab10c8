package io.manto.ingest.bulk.spelling;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.type.ValueText.excerpt;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.manto.core.error.MantoException;
import io.manto.core.type.ScalarType;
import io.manto.core.type.ValueText;
import io.manto.core.type.Values;
import io.manto.ingest.bulk.spelling.Habits.DecimalMark;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers with a decimal point or comma, and with marks between their thousands. */
final class NumberSpelling {
    private static final String SPACES = " '\u00a0\u2019\u202f";
    private static final Pattern WITH_POINT = pattern('.', ',');
    private static final Pattern WITH_COMMA = pattern(',', '.');
    private static final CharMatcher POINT_GROUPS = CharMatcher.anyOf(SPACES + ",");
    private static final CharMatcher COMMA_GROUPS = CharMatcher.anyOf(SPACES + ".");
    /** From here on, a spreadsheet shows a whole number with an exponent, and saves only the digits that it shows. */
    private static final BigDecimal ROUNDED_BY_SPREADSHEETS = new BigDecimal("1E11");

    private static final int WHOLE_CHARACTERS = 100;

    private final Convention<DecimalMark> mark;
    private @Nullable DecimalMark usual;

    NumberSpelling(@Nullable DecimalMark given) {
        this.mark = new Convention<>(given, "--decimal point or --decimal comma");
    }

    /** Whether to take 1.234 as a fraction if the file has shown nothing. */
    void presume(boolean point) {
        usual = point ? DecimalMark.POINT : null;
    }

    byte[] read(ScalarType type, String text) {
        boolean floating = type == ScalarType.FLOAT || type == ScalarType.DOUBLE;
        String special = floating && !isDigit(text.charAt(text.length() - 1)) ? special(text) : null;
        if (special != null) {
            return ValueText.parse(type, special);
        }
        String plain = isPlain(type, text) ? text : plain(type, text);
        byte[] value = ValueText.parse(type, plain);
        if (floating && Double.isInfinite(type == ScalarType.FLOAT ? Values.toFloat(value) : Values.toDouble(value))) {
            throw INVALID.exception("'%s' is too large for a %s", excerpt(text), type.toCql());
        }
        return value;
    }

    /** Whether it is only digits, or has a point that cannot be between thousands. Nearly every number is. */
    private boolean isPlain(ScalarType type, String text) {
        int point = -1;
        for (int i = text.charAt(0) == '-' ? 1 : 0; i < text.length(); i++) {
            if (text.charAt(i) == '.' && point < 0) {
                point = i;
            } else if (!isDigit(text.charAt(i))) {
                return false;
            }
        }
        if (point < 0) {
            return true;
        }
        if (type.isInteger() || mark.given() == DecimalMark.COMMA || text.length() - point == 4) {
            return false;
        }
        mark.observe(DecimalMark.POINT, text);
        return true;
    }

    private String plain(ScalarType type, String text) {
        String number = text.replace('\u2212', '-');
        String byPoint =
                mark.given() != DecimalMark.COMMA && WITH_POINT.matcher(number).matches()
                        ? POINT_GROUPS.removeFrom(number)
                        : null;
        String byComma =
                mark.given() != DecimalMark.POINT && WITH_COMMA.matcher(number).matches()
                        ? COMMA_GROUPS.removeFrom(number).replace(',', '.')
                        : null;
        String plain = byPoint == null ? byComma : byPoint;
        if (plain == null) {
            throw notA(type, text);
        }
        if (byPoint == null || byComma == null) {
            mark.observe(byPoint == null ? DecimalMark.COMMA : DecimalMark.POINT, text);
        } else if (!byPoint.equals(byComma)) {
            DecimalMark presumed = type.isInteger() || text.contains(",") ? null : usual;
            plain = mark.choose(text, byPoint + " or " + byComma, presumed) == DecimalMark.POINT ? byPoint : byComma;
        }
        return type.isInteger() ? whole(type, plain, text) : plain;
    }

    private static String whole(ScalarType type, String plain, String text) {
        try {
            if (plain.length() > WHOLE_CHARACTERS) {
                throw notA(type, text);
            }
            BigDecimal number = new BigDecimal(plain);
            if (number.scale() < 0 && number.abs().compareTo(ROUNDED_BY_SPREADSHEETS) >= 0) {
                throw INVALID.exception("'%s' may have lost digits in a spreadsheet: write it in full", text);
            }
            BigDecimal stripped = number.stripTrailingZeros();
            if (stripped.scale() > 0) {
                throw INVALID.exception("'%s' is not a whole number", text);
            }
            return stripped.toPlainString();
        } catch (NumberFormatException e) {
            throw notA(type, text);
        }
    }

    private static @Nullable String special(String text) {
        return switch (Ascii.toLowerCase(text)) {
            case "nan" -> "NaN";
            case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
            case "-inf", "-infinity" -> "-Infinity";
            default -> null;
        };
    }

    private static MantoException notA(ScalarType type, String text) {
        return INVALID.exception("'%s' is not a number of type %s", excerpt(text), type.toCql());
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private static Pattern pattern(char decimal, char thousands) {
        String whole = "(?:[1-9]\\d{0,2}(?:[" + SPACES + thousands + "]\\d{3}){1,20}|\\d*+)";
        return Pattern.compile("[+-]?(?=[.,]?\\d)" + whole + "(?:[" + decimal + "]\\d*+)?(?:[eE][+-]?\\d{1,10})?");
    }
}
