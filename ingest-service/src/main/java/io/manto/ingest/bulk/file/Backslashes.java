package io.manto.ingest.bulk.file;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.type.ValueText.excerpt;

import io.manto.ingest.bulk.spelling.Ambiguity;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a backslash means in one file. In standard CSV it is a backslash. cqlsh escapes quotes, backslashes and
 * control characters with it; and on Python 3.10 or later, whose CSV writer escapes backslashes too, it does so twice.
 */
final class Backslashes {
    /** Stands for an escaped quote while the CSV parser runs. No decoded text has it after a backslash. */
    private static final char HIDDEN_QUOTE = '\udffe';

    private static final String QUOTE = "\\\\[\"" + HIDDEN_QUOTE + "]";
    private static final String CONTROL = "[nrt]|x\\p{XDigit}{2}";
    private static final Pattern SINGLE = Pattern.compile(QUOTE + "|\\\\(\\\\|" + CONTROL + ")");
    private static final Pattern DOUBLE = Pattern.compile(QUOTE + "|\\\\{2}(\\\\{2}|" + CONTROL + ")");
    private static final Pattern LONE_CONTROL = Pattern.compile("(?<!\\\\)\\\\[nrtx]");

    enum Style {
        NONE,
        /** A line break is \n, and a backslash is two. */
        SINGLE,
        /** A line break is \\n, and a backslash is four. */
        DOUBLE
    }

    /** Whether cqlsh wrote the file, going by all but its backslashes. */
    enum Origin {
        OTHER,
        PERHAPS_CQLSH,
        CQLSH
    }

    private final @Nullable Style given;
    private final Origin origin;
    private final boolean quotesAreEscaped;

    private boolean shownNone;
    private boolean shownSingle;
    private boolean shownDouble;
    private @Nullable Style used;

    /** @param quotesAreEscaped whether the file cannot be parsed otherwise */
    Backslashes(@Nullable Style given, Origin origin, boolean quotesAreEscaped) {
        this.given = given;
        this.origin = quotesAreEscaped ? Origin.CQLSH : origin;
        this.quotesAreEscaped = quotesAreEscaped;
    }

    static Reader hidingEscapedQuotes(Reader text) {
        return new FilterReader(text) {
            private boolean escaped;

            @Override
            public int read(char[] buffer, int offset, int length) throws IOException {
                int count = in.read(buffer, offset, length);
                for (int i = offset; i < offset + count; i++) {
                    if (escaped && buffer[i] == '"') {
                        buffer[i] = HIDDEN_QUOTE;
                    }
                    escaped = !escaped && buffer[i] == '\\';
                }
                return count;
            }
        };
    }

    /** Whether to read the file as cqlsh's, by what has been observed so far. */
    boolean areEscapes() {
        return given != null ? given != Style.NONE : quotesAreEscaped || (origin == Origin.CQLSH && !shownNone);
    }

    void observe(CsvRecord.Field field) {
        String text = field.text();
        // cqlsh never doubles a quote.
        shownNone |= field.quoted() && !quotesAreEscaped && text.indexOf('"') >= 0;
        if (text.indexOf('\\') < 0) {
            return;
        }
        if (unescape(SINGLE, text) == null) {
            shownNone = true;
        } else if (!field.quoted()
                && !quotesAreEscaped
                && LONE_CONTROL.matcher(text).find()) {
            // Like C:\temp. The cqlsh that writes a tab so puts the field in quotes.
            shownNone |= origin != Origin.CQLSH;
        } else if (unescape(DOUBLE, text) == null) {
            shownSingle = true;
        } else {
            shownDouble |= text.contains("\\\\\\\\");
        }
    }

    /** The field's text, or {@code INVALID}, or an {@link Ambiguity}. */
    String read(CsvRecord.Field field) {
        String text = field.text();
        if ((given == null && origin == Origin.OTHER) || given == Style.NONE || text.indexOf('\\') < 0) {
            return text;
        }
        Style style = given == null ? choose(field) : given;
        String unescaped = style == Style.NONE ? text : unescape(style == Style.SINGLE ? SINGLE : DOUBLE, text);
        if (unescaped == null) {
            throw INVALID.exception("'%s' has a backslash that begins no escape", shown(text));
        }
        return unescaped;
    }

    private Style choose(CsvRecord.Field field) {
        observe(field);
        String text = field.text();
        String single = unescape(SINGLE, text);
        if (areEscapes() && single != null && single.equals(unescape(DOUBLE, text))) {
            return Style.SINGLE;
        }
        Style style = null;
        if (shownNone) {
            style = quotesAreEscaped || text.contains("\\" + HIDDEN_QUOTE) ? null : Style.NONE;
        } else if (origin == Origin.CQLSH && (shownSingle || shownDouble)) {
            style = shownSingle ? Style.SINGLE : Style.DOUBLE;
        }
        if (style == null || (used != null && used != style)) {
            throw new Ambiguity(
                    "the backslashes in '%s' have more than one reading. Give --escapes none to keep them all, --escapes"
                            + " single if \\\\ is one backslash and \\n a line break, or --escapes double if \\\\\\\\"
                            + " is one and \\\\n a line break, as from cqlsh on Python 3.10 or later",
                    shown(text));
        }
        used = style;
        return style;
    }

    /** Null if some backslash begins no escape. */
    private static @Nullable String unescape(Pattern escapes, String text) {
        StringBuilder plain = new StringBuilder(text.length());
        Matcher escape = escapes.matcher(text);
        int start = 0;
        for (int at = text.indexOf('\\'); at >= 0; at = text.indexOf('\\', start)) {
            if (!escape.region(at, text.length()).lookingAt()) {
                return null;
            }
            plain.append(text, start, at).append(meaning(escape.group(1)));
            start = escape.end();
        }
        return plain.append(text, start, text.length()).toString();
    }

    private static char meaning(@Nullable String escape) {
        if (escape == null) {
            return '"';
        }
        return switch (escape.charAt(0)) {
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'x' -> (char) Integer.parseInt(escape.substring(1), 16);
            default -> '\\';
        };
    }

    private static String shown(String text) {
        return excerpt(text).replace("\\" + HIDDEN_QUOTE, "\\\"");
    }
}
