package io.manto.ingest.bulk.spelling;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.type.ValueText.excerpt;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.manto.core.bytes.Bytes;
import io.manto.core.error.MantoException;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.ValueText;
import io.manto.core.type.Values;
import io.manto.ingest.bulk.spelling.Habits.DecimalMark;
import org.jspecify.annotations.Nullable;

/** Reads one file's values of any type, and learns the file's habits from them. */
public final class Spellings {
    static final String EMPTY_PREFIX = "blob_as_";

    private final NumberSpelling numbers;
    /** Between brackets, a comma separates, so a point is the decimal mark whatever the file's is. */
    private final NumberSpelling bracketedNumbers = new NumberSpelling(DecimalMark.POINT);

    private final TimeSpelling times;
    private final boolean pointIsUsual;

    /** @param pointIsUsual whether 1.234 is a fraction unless the file shows otherwise */
    public Spellings(Habits habits, boolean pointIsUsual) {
        this.pointIsUsual = pointIsUsual;
        numbers = new NumberSpelling(habits.decimal());
        numbers.presume(pointIsUsual);
        times = new TimeSpelling(habits);
    }

    /** What {@link #read} reads back, whatever the habits. */
    public static String write(CqlType type, byte[] value) {
        return value.length == 0 && type instanceof ScalarType scalar && !scalar.isText()
                ? ValueText.toLiteral(type, value)
                : ValueText.toPlainText(type, value);
    }

    /**
     * The valid value, or {@code INVALID}, or an {@link Ambiguity}. Text is taken as it is. In any other type, spaces
     * around the value do not count, and nothing or the word null is null.
     */
    public byte @Nullable [] read(CqlType type, String text) {
        if (type instanceof ScalarType scalar && scalar.isText()) {
            return ValueText.parse(scalar, text);
        }
        String bare = CharMatcher.whitespace().trimFrom(text);
        if (bare.isEmpty() || Ascii.equalsIgnoreCase(bare, "null")) {
            return null;
        }
        return type instanceof ScalarType scalar
                ? scalar(scalar, bare, numbers)
                : new CompositeSpelling(bare, this).readWhole(type);
    }

    /** Takes note of the habits that a value shows, ahead of reading it. */
    public void learn(ScalarType type, String text) {
        numbers.presume(false);
        try {
            read(type, text);
        } catch (MantoException | Ambiguity reportedWhenItIsRead) {
            // It shows nothing.
        } finally {
            numbers.presume(pointIsUsual);
        }
    }

    /** A scalar inside brackets or JSON, where the decimal mark is a point. */
    public byte[] element(ScalarType type, String text) {
        if (type.isText()) {
            return ValueText.parse(type, text);
        }
        if (text.isEmpty()) {
            throw INVALID.exception("a value of type %s is missing", type.toCql());
        }
        return scalar(type, text, bracketedNumbers);
    }

    private byte[] scalar(ScalarType type, String text, NumberSpelling spelling) {
        if (text.startsWith(EMPTY_PREFIX) && type.hasEmptyValue() && text.equals(write(type, Bytes.EMPTY))) {
            return Bytes.EMPTY;
        }
        if (type.isNumber()) {
            return spelling.read(type, text);
        }
        return switch (type) {
            case TIMESTAMP, DATE, TIME -> times.read(type, text);
            case BOOLEAN -> truth(text);
            case BLOB -> blob(text);
            default -> ValueText.parse(type, text);
        };
    }

    private static byte[] truth(String text) {
        return switch (Ascii.toLowerCase(text)) {
            case "true", "t", "yes", "y", "1" -> Values.ofBoolean(true);
            case "false", "f", "no", "n", "0" -> Values.ofBoolean(false);
            default -> throw INVALID.exception("'%s' is neither true nor false", excerpt(text));
        };
    }

    /** Without its prefix, hex could as well be base64 or a word. */
    private static byte[] blob(String text) {
        if (!text.regionMatches(true, 0, "0x", 0, 2)) {
            throw INVALID.exception("'%s' is not a blob: write 0x and then hex digits", excerpt(text));
        }
        return ValueText.parse(ScalarType.BLOB, text);
    }
}
