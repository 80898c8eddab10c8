package io.manto.server.cases;

import com.google.common.collect.ImmutableMultiset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a statement gave, or must give. */
sealed interface Answer {
    Answer SUCCESS = new Success();
    Pattern ERROR = Pattern.compile("error (Invalid|Syntax|AlreadyExists|Configuration|Unauthorized)(?:: (.*))?");

    static Answer parse(List<String> lines, boolean ordered) {
        Matcher error = ERROR.matcher(lines.get(0));
        if (lines.size() == 1 && error.matches()) {
            return new Failure(error.group(1), error.group(2) == null ? "" : error.group(2));
        }
        return new Rows(lines.get(0), lines.subList(1, lines.size()), ordered);
    }

    /** Whether the actual answer is right, this being the expected one. */
    boolean accepts(Answer actual);

    record Success() implements Answer {
        @Override
        public boolean accepts(Answer actual) {
            return !(actual instanceof Failure);
        }
    }

    record Rows(String header, List<String> rows, boolean ordered) implements Answer {
        @Override
        public boolean accepts(Answer actual) {
            return actual instanceof Rows other
                    && header.equals(other.header)
                    && (ordered
                            ? rows.equals(other.rows)
                            : ImmutableMultiset.copyOf(rows).equals(ImmutableMultiset.copyOf(other.rows)));
        }

        @Override
        public String toString() {
            return header + "\n" + String.join("\n", rows);
        }
    }

    record Failure(String kind, String message) implements Answer {
        @Override
        public boolean accepts(Answer actual) {
            return actual instanceof Failure other && kind.equals(other.kind) && other.message.contains(message);
        }

        @Override
        public String toString() {
            return "error " + kind + ": " + message;
        }
    }
}
