package io.manto.cql.parser;

import com.google.common.base.Ascii;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** A token and its offset, for tools that work on unfinished text. Between two there is only space and comments. */
public record Lexeme(Kind kind, String text, int start) {
    public enum Kind {
        KEYWORD,
        NAME,
        STRING,
        CONSTANT,
        SYMBOL,
        /** A string, quoted name or comment that runs to the end of the text. */
        UNCLOSED
    }

    /** Never fails. */
    public static List<Lexeme> of(String text) {
        return new CqlGrammarLexer(new TextStream(text))
                .getAllTokens().stream()
                        .map(token -> new Lexeme(kindOf(token), token.getText(), token.getStartIndex()))
                        .toList();
    }

    public int end() {
        return start + text.length();
    }

    /** Whether it is this word or symbol, in any case. */
    public boolean is(String spelling) {
        return Ascii.equalsIgnoreCase(text, spelling);
    }

    /** The name or string that it spells. */
    public String meaning() {
        boolean quoted = kind == Kind.STRING || (kind == Kind.NAME && text.startsWith("\""));
        return quoted ? Tokens.unquote(text) : Ascii.toLowerCase(text);
    }

    private static Kind kindOf(Token token) {
        return switch (token.getType()) {
            case CqlGrammarLexer.IDENTIFIER, CqlGrammarLexer.QUOTED_NAME -> Kind.NAME;
            case CqlGrammarLexer.STRING -> Kind.STRING;
            case CqlGrammarLexer.UNCLOSED -> Kind.UNCLOSED;
            case CqlGrammarLexer.UNEXPECTED -> Kind.SYMBOL;
            default -> {
                if (Tokens.isKeyword(token.getType())) {
                    yield Kind.KEYWORD;
                }
                yield Tokens.spelling(token.getType()).isEmpty() ? Kind.CONSTANT : Kind.SYMBOL;
            }
        };
    }
}
