package io.manto.ingest.bulk.spelling;

import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/**
 * Reads the spellings that nearly every file has, several times faster than a pattern or a formatter does: 2024-01-31,
 * then perhaps 13:05:59 and milliseconds.
 */
final class IsoMoment {
    /** 0 is any digit. */
    private static final String SHAPE = "0000-00-00T00:00:00.000";

    private static final int DATE_END = SHAPE.indexOf('T');
    private static final int SECONDS_END = SHAPE.indexOf('.');

    private IsoMoment() {}

    /** The text up to {@code end}, or null if that has another shape. It throws if there is no such moment. */
    static @Nullable LocalDateTime read(String text, int end) {
        if (end != DATE_END && end != SECONDS_END && end != SHAPE.length()) {
            return null;
        }
        for (int i = 0; i < end; i++) {
            char actual = text.charAt(i);
            char wanted = SHAPE.charAt(i);
            if (wanted == '0' ? actual < '0' || actual > '9' : actual != wanted && !(wanted == 'T' && actual == ' ')) {
                return null;
            }
        }
        return LocalDateTime.of(
                number(text, 0, 4, end),
                number(text, 5, 7, end),
                number(text, 8, 10, end),
                number(text, 11, 13, end),
                number(text, 14, 16, end),
                number(text, 17, 19, end),
                number(text, 20, 23, end) * 1_000_000);
    }

    private static int number(String text, int from, int to, int end) {
        int number = 0;
        for (int i = from; i < to && to <= end; i++) {
            number = 10 * number + text.charAt(i) - '0';
        }
        return number;
    }
}
