package io.manto.server.terminal;

import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;

/** How text looks in a terminal that has colours. */
public enum Style {
    PLAIN(AttributedStyle.DEFAULT),
    STRONG(AttributedStyle.BOLD),
    FAINT(AttributedStyle.DEFAULT.faint()),
    KEYWORD(AttributedStyle.DEFAULT.foreground(AttributedStyle.MAGENTA)),
    STRING(AttributedStyle.DEFAULT.foreground(AttributedStyle.GREEN)),
    CONSTANT(AttributedStyle.DEFAULT.foreground(AttributedStyle.CYAN)),
    WARNING(AttributedStyle.DEFAULT.foreground(AttributedStyle.YELLOW)),
    ERROR(AttributedStyle.DEFAULT.foreground(AttributedStyle.RED));

    @SuppressWarnings("ImmutableEnumChecker") // It is immutable, but does not say so.
    private final AttributedStyle attributes;

    Style(AttributedStyle attributes) {
        this.attributes = attributes;
    }

    /** Any text as one line that is safe to print. */
    public AttributedString line(String text) {
        return new AttributedString(Printable.line(text), attributes);
    }

    /** The same, keeping its line feeds and tabs. */
    public AttributedString lines(String text) {
        return new AttributedString(Printable.lines(text), attributes);
    }
}
