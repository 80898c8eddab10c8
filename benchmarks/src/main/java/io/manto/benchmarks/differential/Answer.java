package io.manto.benchmarks.differential;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.Streams;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a server made of a statement. Equal answers are the same to a client, but for the words of a message. */
sealed interface Answer {
    /** How this differs from another, for a person. */
    String beside(Answer other);

    /** The header has the names and types of the bind markers and of the columns. */
    record Rows(String header, List<Row> rows) implements Answer {
        private static final int SHOWN = 4;

        boolean hasSameRows(Rows other) {
            return ImmutableMultiset.copyOf(rows).equals(ImmutableMultiset.copyOf(other.rows));
        }

        /** Whether the other has these rows, in this order, perhaps with more columns. */
        boolean leads(Answer other) {
            return other instanceof Rows wider
                    && wider.header.startsWith(header.substring(0, header.length() - 1))
                    && rows.size() == wider.rows.size()
                    && Streams.zip(rows.stream(), wider.rows.stream(), Row::leads)
                            .allMatch(Boolean::booleanValue);
        }

        @Override
        public String beside(Answer other) {
            if (!(other instanceof Rows theirs) || !header.equals(theirs.header)) {
                return rows.size() + " rows of " + header;
            }
            var shown = hasSameRows(theirs)
                    ? rows
                    : Multisets.difference(ImmutableMultiset.copyOf(rows), ImmutableMultiset.copyOf(theirs.rows));
            return rows.size()
                    + (hasSameRows(theirs) ? " rows, in this order:" : " rows, of which the other lacks:")
                    + shown.stream()
                            .limit(SHOWN)
                            .map(row -> "\n      " + row.text)
                            .collect(Collectors.joining());
        }
    }

    /** Rows are compared by their bytes. */
    record Row(List<@Nullable ByteBuffer> values, String text) {
        private boolean leads(Row wider) {
            String jsonEnd = "}'";
            return values.equals(wider.values.subList(0, values.size()))
                    || (wider.values.size() == 1
                            && text.endsWith(jsonEnd)
                            && wider.text.startsWith(text.substring(0, text.length() - jsonEnd.length()) + ", "));
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Row row && values.equals(row.values);
        }

        @Override
        public int hashCode() {
            return values.hashCode();
        }
    }

    /** Its kind is the driver's class for the error. */
    record Failure(String kind, String message) implements Answer {
        private static final Set<String> REFUSALS = Set.of(
                "SyntaxError",
                "InvalidQueryException",
                "InvalidConfigurationInQueryException",
                "AlreadyExistsException",
                "FunctionFailureException",
                "UnauthorizedException");

        /** Whether the server broke, where it might have answered or refused. */
        boolean isInternal() {
            return !REFUSALS.contains(kind);
        }

        @Override
        public String beside(Answer other) {
            return kind + ": " + message;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Failure failure && kind.equals(failure.kind);
        }

        @Override
        public int hashCode() {
            return kind.hashCode();
        }
    }
}
