package io.manto.cql.parser;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;

/** Knows the mistakes that people bring from SQL, and what CQL has instead. */
final class SqlHabits {
    /** Only the start of a statement is looked at, which bounds the matching. */
    private static final int MOST_TOKENS = 200;

    /** Each pattern is over the tokens up to and with the wrong one, in upper case, with a space after each. */
    private static final List<Habit> HABITS = List.of(
            new Habit(
                    "CREATE KEYSPACE (IF NOT EXISTS )?\\S+ (;|<EOF>) ",
                    "Add WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}"),
            new Habit("CREATE VIEW ", "Write CREATE MATERIALIZED VIEW"),
            new Habit("CREATE UNIQUE ", "Only a primary key is unique: see INSERT ... IF NOT EXISTS"),
            new Habit("CREATE TABLE .* (VARCHAR|TEXT|DECIMAL|INT) \\( ", "A type has no length or precision"),
            new Habit("SELECT .* FROM .* (JOIN|INNER|LEFT) ", "CQL has no joins"),
            new Habit("SELECT .* FROM \\S+( \\. \\S+)? (AS|[A-Z]) ", "CQL has no joins, and no aliases for tables"),
            new Habit("SELECT .* OFFSET ", "CQL has no OFFSET: read page by page, or go on after the last key"),
            new Habit("SELECT .* IS NULL ", "Rows cannot be found by a null"),
            new Habit("DELETE FROM \\S+( \\. \\S+)? (;|<EOF>) ", "To delete every row, use TRUNCATE"),
            new Habit("INSERT .* VALUES .* \\) , ", "An INSERT has one row: for more, use a BATCH or 'manto import'"));

    private record Habit(Pattern mistake, String advice) {
        Habit(String mistake, String advice) {
            this(Pattern.compile(mistake), advice);
        }
    }

    private SqlHabits() {}

    /** What to add to the error about this token, if anything. */
    static String advice(TokenStream tokens, Token wrong) {
        if (wrong.getTokenIndex() >= MOST_TOKENS) {
            return "";
        }
        String start = IntStream.rangeClosed(0, wrong.getTokenIndex())
                .mapToObj(tokens::get)
                .map(token -> token.getType() == CqlGrammarLexer.STRING ? "''" : token.getText())
                .map(text -> Ascii.toUpperCase(Ascii.truncate(text, 20, "")) + ' ')
                .collect(Collectors.joining());
        return HABITS.stream()
                .filter(habit -> habit.mistake().matcher(start).matches())
                .map(habit -> ". " + habit.advice())
                .findFirst()
                .orElse("");
    }
}
