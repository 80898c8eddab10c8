package io.manto.server.shell;

import io.manto.cql.parser.Lexeme;
import io.manto.cql.syntax.Name;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A statement or shell command as it was written, and where it starts in its input: line from 1, column from 0. */
public record Statement(String text, int line, int column) {
    private static final Pattern SECRET =
            Pattern.compile("(?i)password|\\b(?:create|alter)\\s+(?:role|user)\\b|(?m:^|;)\\s*login\\b");
    private static final Pattern NOT_A_LETTER = Pattern.compile("\\P{Alpha}");

    /** Goes by the words alone, since a mistyped statement has a real password too. */
    public static boolean mayHoldPassword(String text) {
        return SECRET.matcher(text).find();
    }

    /** The first table that a statement reads, writes or indexes. The statement may be unfinished. */
    public static Optional<Name> tableOf(String text) {
        List<Lexeme> words = Lexeme.of(text);
        for (int at = 1; at < words.size(); at++) {
            if (Stream.of("FROM", "INTO", "UPDATE", "ON", "TABLE").anyMatch(words.get(at - 1)::is)) {
                String first = words.get(at).meaning();
                boolean qualified = at + 2 < words.size() && words.get(at + 1).is(".");
                return Optional.of(qualified ? new Name(first, words.get(at + 2).meaning()) : new Name(null, first));
            }
        }
        return Optional.empty();
    }

    boolean startsWith(String... keywords) {
        return Stream.of(keywords).anyMatch(NOT_A_LETTER.split(text, 2)[0]::equalsIgnoreCase);
    }
}
