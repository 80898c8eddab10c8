package io.manto.server.shell;

import io.manto.core.error.MantoException;
import io.manto.server.shell.show.Highlighting;
import io.manto.server.shell.show.Screen;
import io.manto.server.terminal.Style;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.utils.AttributedStringBuilder;
import org.jspecify.annotations.Nullable;

/** Shows why a statement failed and, where the server names a place in it, points there. */
final class ErrorReport {
    /** The server counts from the statement's start, and its columns from 0. */
    private static final Pattern PLACE = Pattern.compile("line (\\d{1,9}):(\\d{1,9}) ");

    private static final int SHOWN_BEFORE = 50;
    private static final int SHOWN_AFTER = 25;

    private ErrorReport() {}

    /** The origin is the name of a script, if the statement is from one. */
    static void show(Screen screen, MantoException failure, Statement statement, @Nullable String origin) {
        Matcher place = PLACE.matcher(failure.getMessage());
        if (!place.lookingAt()) {
            String where = origin == null ? "" : "%s:%d: ".formatted(origin, statement.line());
            screen.remark(Style.ERROR.lines(where + failure.code() + ": " + failure.getMessage()));
            return;
        }
        int line = Integer.parseInt(place.group(1));
        int column = Integer.parseInt(place.group(2));
        int lineInInput = statement.line() + line - 1;
        int columnInInput = (line == 1 ? statement.column() : 0) + column + 1;
        String cause = failure.getMessage().substring(place.end());
        screen.remark(Style.ERROR.lines(
                origin == null
                        ? "%s at line %d, column %d: %s".formatted(failure.code(), lineInInput, columnInInput, cause)
                        : "%s:%d:%d: %s: %s".formatted(origin, lineInInput, columnInInput, failure.code(), cause)));
        String[] lines = statement.text().split("\n", -1);
        if (line <= lines.length && !Statement.mayHoldPassword(statement.text())) {
            point(screen, lines[line - 1].replace('\t', ' '), Math.min(column, lines[line - 1].length()));
        }
    }

    private static void point(Screen screen, String line, int column) {
        int from = Math.max(0, column - SHOWN_BEFORE);
        int to = Math.min(line.length(), column + SHOWN_AFTER);
        String indent = from > 0 ? "  ..." : "  ";
        screen.remark(new AttributedStringBuilder()
                .append(indent)
                .append(Highlighting.of(line, from, to))
                .append(to < line.length() ? "..." : "")
                .toAttributedString());
        int offset = Style.PLAIN.line(indent + line.substring(from, column)).columnLength();
        screen.remark(Style.ERROR.line(" ".repeat(offset) + "^"));
    }
}
