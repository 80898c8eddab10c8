package io.manto.server.simulation;

import com.google.errorprone.annotations.FormatMethod;
import java.util.List;

/** What must hold, whatever fails. The first four are Manto's promises. */
enum Invariant {
    ACKNOWLEDGED_WRITES_SURVIVE,
    READS_ARE_FRESH,
    INDEXES_EQUAL_THE_SCAN,
    VIEWS_EQUAL_THEIR_QUERY,
    REPLICAS_AGREE,
    TABLES_EQUAL_THE_MODEL,
    LOGGED_BATCHES_ARE_WHOLE,
    COUNTERS_ARE_EXACT,
    CONDITIONS_ARE_LINEARIZABLE,
    CHECK_IS_CLEAN,
    ONLY_FAULTS_FAIL_A_STATEMENT;

    @FormatMethod
    void require(boolean holds, String format, Object... arguments) {
        if (!holds) {
            throw new Violation(this, String.format(format, arguments));
        }
    }

    void requireEqual(List<?> expected, List<?> actual, String what) {
        require(
                expected.equals(actual),
                "%s%n  lacks %s%n  has besides %s%n  (%d rows expected, %d found)",
                what,
                without(expected, actual),
                without(actual, expected),
                expected.size(),
                actual.size());
    }

    void requireEqualInAnyOrder(List<?> expected, List<?> actual, String what) {
        requireEqual(sorted(expected), sorted(actual), what);
    }

    private static List<?> without(List<?> rows, List<?> others) {
        return rows.stream().filter(row -> !others.contains(row)).toList();
    }

    private static List<String> sorted(List<?> rows) {
        return rows.stream().map(Object::toString).sorted().toList();
    }

    static final class Violation extends AssertionError {
        private static final long serialVersionUID = 1;

        Violation(Invariant invariant, String detail) {
            super(invariant + ": " + detail);
        }
    }
}
