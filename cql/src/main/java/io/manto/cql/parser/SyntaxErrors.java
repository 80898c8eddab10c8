package io.manto.cql.parser;

import com.google.common.base.Ascii;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Turns the first mistake into an error that gives its line, column and cause. */
final class SyntaxErrors extends DefaultErrorStrategy {
    private static final int PASSWORD = Tokens.type("PASSWORD");
    private static final Set<Integer> ROLE_WORDS = Set.of(Tokens.type("ROLE"), Tokens.type("USER"));
    private static final int MOST_SHOWN_CHARACTERS = 40;
    private static final int MOST_SHOWN_CHOICES = 16;

    static MantoException at(Token token, String cause) {
        return ErrorCode.SYNTAX.exception("%s %s", place(token), cause);
    }

    static MantoException at(ParserRuleContext context, String cause) {
        return at(context.getStart(), cause);
    }

    static String place(Token token) {
        return "line " + token.getLine() + ":" + token.getCharPositionInLine();
    }

    @Override
    public void sync(Parser parser) {}

    @Override
    public Token recoverInline(Parser parser) {
        throw new InputMismatchException(parser);
    }

    @Override
    public void reportError(Parser parser, RecognitionException failure) {
        Token token = failure.getOffendingToken();
        if (token.getType() == CqlGrammarLexer.UNCLOSED) {
            throw at(token, "a string, quoted name or comment starts here and is never closed");
        }
        String problem =
                failure instanceof InputMismatchException ? "mismatched input" : "no viable alternative at input";
        // After looking ahead, the parser knows only what could have come at the token where it started.
        String advice =
                token.equals(parser.getCurrentToken()) ? advice(parser, token, failure.getExpectedTokens()) : "";
        throw at(
                token,
                problem + " '" + shown(parser, token) + "'" + advice
                        + SqlHabits.advice(parser.getTokenStream(), token));
    }

    /** Whatever follows the word PASSWORD may be one, and so may a role's string if that word was left out. */
    private static String shown(Parser parser, Token token) {
        if (token.getType() == CqlGrammarLexer.STRING
                && token.getTokenIndex() > 1
                && ROLE_WORDS.contains(parser.getTokenStream().get(1).getType())) {
            return "...";
        }
        for (int i = 0; i < token.getTokenIndex(); i++) {
            if (parser.getTokenStream().get(i).getType() == PASSWORD) {
                return "...";
            }
        }
        return Ascii.truncate(token.getText(), MOST_SHOWN_CHARACTERS, "...");
    }

    private static String advice(Parser parser, Token token, IntervalSet expected) {
        List<String> choices = new ArrayList<>();
        IntervalSet others = expected;
        if (expected.contains(CqlGrammarLexer.IDENTIFIER)) {
            if (Tokens.isKeyword(token.getType())) {
                return " (a reserved word is a name only in double quotes)";
            }
            others = others.subtract(firstTokens(parser, CqlGrammarParser.RULE_name));
            choices.add("a name");
        }
        if (expected.contains(CqlGrammarLexer.UUID)) {
            return " expecting a value";
        }
        others.toList().forEach(type -> choices.add(describe(type)));
        return choices.size() > MOST_SHOWN_CHOICES ? "" : " expecting " + String.join(" or ", choices);
    }

    private static IntervalSet firstTokens(Parser parser, int rule) {
        return parser.getATN().nextTokens(parser.getATN().ruleToStartState[rule]);
    }

    private static String describe(int type) {
        if (type == Token.EOF) {
            return "the end of the statement";
        }
        return Tokens.isKeyword(type) ? Tokens.spelling(type) : CqlGrammarParser.VOCABULARY.getDisplayName(type);
    }
}
