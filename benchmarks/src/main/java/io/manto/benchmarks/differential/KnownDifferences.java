package io.manto.benchmarks.differential;

import io.manto.benchmarks.differential.random.Template.Filled;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The differences that docs/cql.md lists, each known by the words of the one server that refuses. */
final class KnownDifferences {
    private static final String INDEXES = "Manto's indexes answer more";
    private static final String EXTENSION = "Manto has more forms of restriction and selector";

    private static final Pattern LIST_POSITION = Pattern.compile("list which is null|List index");

    private static final List<Known> ONLY_CASSANDRA_REFUSES = List.of(
            new Known(
                    INDEXES,
                    "use ALLOW FILTERING|with IN clause for the PRIMARY KEY|ORDER BY|Order by|cannot be restricted|Unsupported type"),
            new Known(
                    EXTENSION,
                    "Unsupported \"!=\" relation|more than one relation|More than one restriction|both an equality|LIKE restriction|Multi-column slice|Multicolumn IN|Cannot infer type|Invalid tuple literal .* component 0|cannot be passed as argument|must only request"),
            new Known(
                    "Manto refuses a null or unset value only where it matters",
                    "Invalid null value (in condition|for counter|for .* selection)|unset value for argument"),
            new Known("A view's partition key may be empty", "Key may not be empty"),
            new Known(
                    "Cassandra mistakes the type of a descending column",
                    "on non-collection column|on non-map column|system.cast_as_|requires a .* argument, but found"));

    private static final List<Known> ONLY_MANTO_REFUSES = List.of(
            new Known(
                    "Cassandra checks less of a statement that does nothing",
                    "Invalid comparison with|(Invalid|Unsupported) '?(null|unset)|A TTL must|Key may not be empty|Cannot page queries"),
            new Known(
                    "Cassandra makes something of a mistyped statement",
                    "expecting an operator|constant .* of type (frozen<)?(tuple|u\\d)|supported between .*0x|0x.* of type tinyint"));

    private static final List<Known> BOTH_REFUSE = List.of(
            new Known(
                    "Of two faults, each server names another",
                    "already exists|Duplicate column|Unsupported \"!=\" relation"),
            new Known(
                    "An empty quoted name is a syntax error in Manto", "Undefined column name \"\"|Unknown field ''"));

    private record Known(String reason, Pattern words) {
        Known(String reason, String words) {
            this(reason, Pattern.compile(words));
        }
    }

    private KnownDifferences() {}

    static Optional<String> explain(Request request, Answer manto, Answer cassandra) {
        if (cassandra instanceof Answer.Failure failure && failure.isInternal()) {
            return Optional.of("Cassandra has an internal error");
        }
        if (cassandra instanceof Answer.Failure failure && manto instanceof Answer.Rows) {
            if (LIST_POSITION.matcher(failure.message()).find()) {
                return Optional.of("Cassandra checks the position of an unset element, and misses a static list")
                        .filter(reason -> request.statement().values().contains(Filled.UNSET)
                                || request.cql().matches("BEGIN.* IF .*"));
            }
            return request.cql().matches("(SELECT|CREATE INDEX) .*|.*\\(c\\d\\) [<>]=? \\(\\?\\).*")
                    ? find(ONLY_CASSANDRA_REFUSES, failure)
                    : Optional.empty();
        }
        if (manto instanceof Answer.Failure failure && cassandra instanceof Answer.Rows rows) {
            if (request.cql().startsWith("SELECT")
                    && request.statement().values().contains(Filled.UNSET)) {
                return Optional.of("Cassandra takes an unset value in some places of a query")
                        .filter(reason -> failure.message().contains("unset"));
            }
            if (failure.message().contains("'unset' value in condition")
                    && request.cql().matches(".* IF .*\\[ ?\\? ?\\].*")) {
                return Optional.of("Cassandra takes an unset key of a map in a condition");
            }
            return didNothing(rows) ? find(ONLY_MANTO_REFUSES, failure) : Optional.empty();
        }
        if (manto instanceof Answer.Failure ours && cassandra instanceof Answer.Failure theirs) {
            return find(BOTH_REFUSE, ours).or(() -> find(BOTH_REFUSE, theirs));
        }
        return Optional.empty();
    }

    private static boolean didNothing(Answer.Rows answer) {
        return answer.rows().isEmpty() || answer.rows().get(0).text().startsWith("false");
    }

    private static Optional<String> find(List<Known> differences, Answer.Failure failure) {
        return differences.stream()
                .filter(known -> known.words.matcher(failure.message()).find())
                .map(Known::reason)
                .findFirst();
    }
}
