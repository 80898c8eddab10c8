package io.manto.server.shell.show;

import io.manto.cql.parser.Lexeme;
import io.manto.server.terminal.Style;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;

/** CQL in colour. */
public final class Highlighting {
    private final String text;
    private final int to;
    private final AttributedStringBuilder coloured = new AttributedStringBuilder();
    private int position;

    private Highlighting(String text, int from, int to) {
        this.text = text;
        this.position = from;
        this.to = to;
    }

    public static AttributedString of(String text) {
        return of(text, 0, text.length());
    }

    /** A part of the text, coloured as it is in the whole. */
    public static AttributedString of(String text, int from, int to) {
        Highlighting part = new Highlighting(text, from, to);
        for (Lexeme lexeme : Lexeme.of(text)) {
            part.colourUpTo(lexeme.start(), Style.FAINT);
            part.colourUpTo(lexeme.end(), styleOf(lexeme));
        }
        part.colourUpTo(to, Style.FAINT);
        return part.coloured.toAttributedString();
    }

    private void colourUpTo(int end, Style style) {
        int limit = Math.min(end, to);
        if (limit > position) {
            String piece = text.substring(position, limit);
            coloured.append((piece.isBlank() ? Style.PLAIN : style).lines(piece));
            position = limit;
        }
    }

    private static Style styleOf(Lexeme lexeme) {
        return switch (lexeme.kind()) {
            case KEYWORD -> Style.KEYWORD;
            case STRING, UNCLOSED -> Style.STRING;
            case CONSTANT -> Style.CONSTANT;
            case NAME, SYMBOL -> Style.PLAIN;
        };
    }
}
