package io.manto.ingest.bulk.file;

import com.google.common.base.CharMatcher;

/**
 * Keeps a spreadsheet from running a field, by putting an apostrophe before it. Text that already looks guarded is
 * guarded again, so taking one apostrophe off always gives it back.
 */
final class Formulas {
    /** With their full-width forms. */
    private static final String STARTS = "=+-@\t\r\n\uff1d\uff0b\uff0d\uff20";

    private Formulas() {}

    static String guard(String text) {
        return isFormula(text) ? "'" + text : text;
    }

    static boolean isGuarded(String field) {
        return field.startsWith("'") && isFormula(field);
    }

    private static boolean isFormula(String text) {
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (STARTS.indexOf(character) >= 0) {
                return true;
            }
            if (character != '\'' && !CharMatcher.whitespace().matches(character)) {
                return false;
            }
        }
        return false;
    }
}
