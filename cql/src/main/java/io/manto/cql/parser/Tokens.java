package io.manto.cql.parser;

import com.google.common.base.Ascii;
import java.util.Set;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.WritableToken;
import org.antlr.v4.runtime.tree.TerminalNode;

/** The tokens of a text, and what they spell. */
final class Tokens {
    private static final int SELECT = type("SELECT");
    private static final int JSON = type("JSON");
    private static final int DISTINCT = type("DISTINCT");
    private static final int CONTAINS = type("CONTAINS");
    private static final int KEY = type("KEY");
    private static final Set<Integer> AFTER_A_COLUMN =
            Set.of(type("FROM"), type("AS"), type(","), type("."), type("+"), type("/"), type("%"));

    private Tokens() {}

    /**
     * Reads the tokens, and marks JSON, DISTINCT and KEY where they are flags. They are also good names, and the parser
     * would have to read to the end of {@code DISTINCT (...)} to tell it from a call.
     */
    static CommonTokenStream of(String text) {
        CommonTokenStream stream = new CommonTokenStream(new CqlGrammarLexer(new TextStream(text)));
        stream.fill();
        int previous = Token.INVALID_TYPE;
        for (int i = 0; i < stream.size() - 1; i++) {
            WritableToken token = (WritableToken) stream.get(i);
            previous = inContext(previous, token.getType(), stream.get(i + 1).getType());
            token.setType(previous);
        }
        return stream;
    }

    private static int inContext(int previous, int type, int next) {
        if (type == JSON && previous == SELECT && !AFTER_A_COLUMN.contains(next)) {
            return CqlGrammarParser.JSON_FLAG;
        }
        if (type == DISTINCT
                && (previous == SELECT || previous == CqlGrammarParser.JSON_FLAG)
                && !AFTER_A_COLUMN.contains(next)) {
            return CqlGrammarParser.DISTINCT_FLAG;
        }
        return type == KEY && previous == CONTAINS ? CqlGrammarParser.KEY_FLAG : type;
    }

    static int type(String spelling) {
        return IntStream.rangeClosed(1, CqlGrammarLexer.VOCABULARY.getMaxTokenType())
                .filter(type -> spelling(type).equals(spelling))
                .findFirst()
                .orElseThrow();
    }

    /** The keyword or symbol of a token type; empty if it has no fixed text. */
    static String spelling(int type) {
        String quoted = CqlGrammarLexer.VOCABULARY.getLiteralName(type);
        return quoted == null ? "" : quoted.substring(1, quoted.length() - 1);
    }

    static boolean isKeyword(int type) {
        String spelling = spelling(type);
        return !spelling.isEmpty() && Character.isLetter(spelling.charAt(0));
    }

    static String keyword(Token token) {
        return Ascii.toUpperCase(token.getText());
    }

    static String string(TerminalNode literal) {
        return unquote(literal.getText());
    }

    /** The content of a string or a quoted name. */
    static String unquote(String text) {
        return switch (text.charAt(0)) {
            case '$' -> text.substring(2, text.length() - 2);
            case '"' -> text.substring(1, text.length() - 1).replace("\"\"", "\"");
            default -> text.substring(1, text.length() - 1).replace("''", "'");
        };
    }
}
