package io.manto.server.terminal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells out the characters that would move a terminal's cursor, give it orders or reverse its text. */
public final class Printable {
    private static final String CONTROLS = "\\p{Cc}\\p{Zl}\\p{Zp}\\u061c\\u200e\\u200f\\u202a-\\u202e\\u2066-\\u2069";
    private static final Pattern CONTROL = Pattern.compile("[" + CONTROLS + "]");
    private static final Pattern CONTROL_BUT_LAYOUT = Pattern.compile("[" + CONTROLS + "&&[^\\n\\t]]");

    private Printable() {}

    /** On one line. */
    public static String line(String text) {
        return escape(CONTROL, text);
    }

    /** Keeps its line feeds and tabs. */
    public static String lines(String text) {
        return escape(CONTROL_BUT_LAYOUT, text);
    }

    private static String escape(Pattern unsafe, String text) {
        return unsafe.matcher(text)
                .replaceAll(
                        found -> Matcher.quoteReplacement(spelling(found.group().charAt(0))));
    }

    private static String spelling(char control) {
        return switch (control) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> (control <= 0xff ? "\\x%02x" : "\\u%04x").formatted((int) control);
        };
    }
}
