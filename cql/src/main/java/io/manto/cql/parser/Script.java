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

    /** Never fails: a piece that is not CQL is refused when it is parsed. */
    public static Script split(String text) {
        List<String> statements = new ArrayList<>();
        CqlGrammarLexer lexer = new CqlGrammarLexer(new TextStream(text));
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
                statements.add(text.substring(start, token.getStopIndex() + 1));
                start = -1;
            }
        }
        return new Script(List.copyOf(statements), start < 0 ? "" : text.substring(start));
    }
}
