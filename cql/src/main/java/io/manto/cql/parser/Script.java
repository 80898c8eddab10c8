package io.manto.cql.parser;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/**
 * Text cut into statements at the semicolons that end them: not those in strings, comments or batches.
 *
 * @param statements the complete statements, each with its semicolon and without the comments before it
 * @param remainder what follows the last of them; empty if that is only space and comments
 */
public record Script(List<String> statements, String remainder) {
    private static final int BEGIN = Tokens.type("BEGIN");
    private static final int APPLY = Tokens.type("APPLY");
    private static final int SEMICOLON = Tokens.type(";");

    /** Where a statement lies. One that is not complete runs to the end of the text, and may be empty. */
    public record Span(int start, int end, boolean complete) {}

    /** Never fails: a piece that is not CQL is refused when it is parsed. */
    public static Script split(String text) {
        List<String> statements = new ArrayList<>();
        Span span = next(text, 0);
        for (; span.complete(); span = next(text, span.end())) {
            statements.add(text.substring(span.start(), span.end()));
        }
        return new Script(List.copyOf(statements), text.substring(span.start()));
    }

    /** The first statement after a place that is between two. */
    public static Span next(String text, int from) {
        TextStream stream = new TextStream(text);
        stream.seek(from);
        CqlGrammarLexer lexer = new CqlGrammarLexer(stream);
        int start = -1;
        boolean inBatch = false;
        for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
            int type = token.getType();
            if (start < 0) {
                start = type == SEMICOLON ? -1 : token.getStartIndex();
                inBatch = type == BEGIN;
            } else if (type == APPLY) {
                inBatch = false;
            } else if (type == SEMICOLON && !inBatch) {
                return new Span(start, token.getStopIndex() + 1, true);
            }
        }
        return new Span(start < 0 ? text.length() : start, text.length(), false);
    }
}
