package io.manto.cql.parser;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.cql.syntax.ParsedStatement;
import io.manto.cql.syntax.Statement;
import io.manto.cql.syntax.TypeName;
import java.util.List;
import java.util.stream.IntStream;

/** Parses CQL, in time linear in its length. */
public final class CqlParser {
    private CqlParser() {}

    /**
     * Parses one statement, with or without its semicolon.
     *
     * @throws MantoException SYNTAX if it is not CQL; INVALID if it is over a limit or needs a feature that Manto lacks
     */
    public static ParsedStatement parse(String text) {
        ExpressionBuilder expressions = new ExpressionBuilder();
        Statement statement = new StatementBuilder(expressions)
                .statement(parser(text).singleStatement().statement());
        return new ParsedStatement(statement, expressions.bindMarkers());
    }

    /** Parses a type as {@code CqlType.toCql} writes it. */
    public static TypeName parseType(String text) {
        return Names.type(parser(text).type());
    }

    /** Every keyword, reserved or not, in upper case and alphabetical order. */
    public static List<String> keywords() {
        return IntStream.rangeClosed(1, CqlGrammarLexer.VOCABULARY.getMaxTokenType())
                .filter(Tokens::isKeyword)
                .mapToObj(Tokens::spelling)
                .sorted()
                .toList();
    }

    private static CqlGrammarParser parser(String text) {
        if (text.length() > Limits.STATEMENT_CHARACTERS) {
            throw ErrorCode.INVALID.exception(
                    "The statement has %d characters, and the limit is %d. Send large values as bind values",
                    text.length(), Limits.STATEMENT_CHARACTERS);
        }
        return new BoundedParser(Tokens.of(text));
    }
}
