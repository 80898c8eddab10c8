package io.manto.cql.parser;

import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.misc.Interval;

/**
 * A string as the lexer's input, without a copy. ANTLR caches its transitions for ASCII alone, so other characters are
 * shown to it as an ASCII stand-in. They can only occur in strings, quoted names and comments, which keep their text.
 */
final class TextStream implements CharStream {
    private static final char MICRO_SIGN = 'µ';
    private static final int MICRO_SIGN_STAND_IN = 1;
    private static final int LAST_ASCII = 127;

    private final String text;
    private int position;

    TextStream(String text) {
        this.text = text;
    }

    @Override
    public int LA(int distance) {
        int index = position + (distance > 0 ? distance - 1 : distance);
        if (index < 0 || index >= text.length()) {
            return EOF;
        }
        char character = text.charAt(index);
        return character == MICRO_SIGN ? MICRO_SIGN_STAND_IN : Math.min(character, LAST_ASCII);
    }

    @Override
    public String getText(Interval interval) {
        return text.substring(Math.min(interval.a, text.length()), Math.min(interval.b + 1, text.length()));
    }

    @Override
    public void consume() {
        position++;
    }

    @Override
    public int mark() {
        return -1;
    }

    @Override
    public void release(int marker) {}

    @Override
    public int index() {
        return position;
    }

    @Override
    public void seek(int index) {
        position = index;
    }

    @Override
    public int size() {
        return text.length();
    }

    @Override
    public String getSourceName() {
        return UNKNOWN_SOURCE_NAME;
    }
}
