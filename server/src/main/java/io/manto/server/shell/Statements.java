package io.manto.server.shell;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.cql.parser.CqlParser;
import io.manto.cql.parser.Script;
import java.io.IOException;
import java.io.Reader;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads statements as they arrive, in bounded memory. Each ends at its semicolon or at the end of the input. As in
 * cqlsh, a command of the shell and a whole DESCRIBE also end with their line, and so does USE.
 */
public final class Statements {
    private static final int CHUNK_CHARACTERS = 1 << 16;
    private static final String BYTE_ORDER_MARK = "\ufeff";
    private static final Pattern ONE_LINER = Pattern.compile("(?i)(?:desc|describe|use)\\s");

    private final Reader input;
    private final char[] chunk = new char[CHUNK_CHARACTERS];
    private String text = "";
    private int position;
    private int line = 1;
    private int column;
    private boolean ended;

    Statements(Reader input) {
        this.input = input;
    }

    /** Whether Enter after this text should run it. */
    public static boolean isComplete(String typed) {
        String text = typed + "\n";
        Script.Span span = next(text, 0);
        while (span.complete()) {
            span = next(text, span.end());
        }
        return span.start() == span.end();
    }

    /** Null at the end of the input. */
    @Nullable
    Statement next() throws IOException {
        Script.Span span = next(text, position);
        while (!span.complete() && !ended) {
            readMore();
            span = next(text, position);
        }
        advanceTo(span.start());
        Statement statement =
                new Statement(text.substring(span.start(), span.end()).stripTrailing(), line, column);
        advanceTo(span.end());
        return statement.text().isEmpty() ? null : statement;
    }

    private static Script.Span next(String text, int from) {
        Script.Span span = Script.next(text, from);
        String statement = text.substring(span.start(), span.end());
        int length = statement.indexOf('\n');
        return length >= 0 && endsWithItsLine(statement.substring(0, length))
                ? new Script.Span(span.start(), span.start() + length, true)
                : span;
    }

    private static boolean endsWithItsLine(String line) {
        if (!ONE_LINER.matcher(line).lookingAt()) {
            return Command.startOf(line)
                    .filter(command -> command != Command.COPY)
                    .isPresent();
        }
        try {
            CqlParser.parse(line);
            return true;
        } catch (MantoException unfinished) {
            return false;
        }
    }

    private void readMore() throws IOException {
        if (text.length() - position > Limits.STATEMENT_CHARACTERS + CHUNK_CHARACTERS) {
            throw INVALID.exception(
                    "The statement after line %d does not end within %d characters. Is a quote or semicolon missing?",
                    line, Limits.STATEMENT_CHARACTERS);
        }
        int length = input.read(chunk);
        ended = length < 0;
        text = (text.substring(position) + new String(chunk, 0, Math.max(length, 0))).replace("\r\n", "\n");
        position = line == 1 && column == 0 && text.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
    }

    private void advanceTo(int end) {
        for (; position < end; position++) {
            column++;
            if (text.charAt(position) == '\n') {
                line++;
                column = 0;
            }
        }
    }
}
