package io.manto.server.simulation;

import com.google.common.collect.Sets;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/** A WHERE clause on a table of {@link Items}, the columns that it names, and the same test in Java. */
record Filter(String cql, Set<String> columns, Predicate<Answer> test) {
    /** Comparisons joined by AND and OR, up to three deep, and now and then within one partition. */
    static Filter random(Random random) {
        Filter filter = tree(random, random.nextInt(4));
        return random.nextInt(4) == 0
                ? equal("p", random.nextInt(Write.PARTITIONS)).and(filter)
                : filter;
    }

    private static Filter tree(Random random, int depth) {
        if (depth == 0) {
            return leaf(random);
        }
        Filter left = tree(random, depth - 1);
        Filter right = tree(random, random.nextInt(depth));
        // As in Cassandra, AND does not join most pairs of restrictions on one column.
        return random.nextBoolean() && Collections.disjoint(left.columns, right.columns)
                ? left.and(right)
                : left.or(right);
    }

    private static Filter leaf(Random random) {
        int n = random.nextInt(Write.NUMBERS);
        int m = random.nextInt(Write.NUMBERS);
        String number = List.of("a", "a", "c", "d", "s").get(random.nextInt(5));
        String text = Write.TEXTS.get(random.nextInt(Write.TEXTS.size()));
        List<Filter> choices = List.of(
                equal(number, n),
                equal(number, m),
                onNumber(number, "!= " + n, value -> value != n),
                onNumber(number, "> " + n, value -> value > n),
                onNumber(number, "<= " + n, value -> value <= n),
                onNumber(number, "IN (%d, %d)".formatted(n, m), value -> value == n || value == m),
                onNumber(number, "NOT IN (%d, %d)".formatted(n, m), value -> value != n && value != m),
                onNumber(number, "BETWEEN %d AND %d".formatted(n, m), value -> n <= value && value <= m),
                on("b", "= " + text, row -> row.text("b").equals(text)),
                on("b", "!= " + text, row -> row.has("b") && !row.text("b").equals(text)),
                on("b", "LIKE 'x%'", row -> row.text("b").startsWith("'x")),
                on("tags", "CONTAINS " + n, row -> row.elements("tags").contains(Integer.toString(n))),
                on("seq", "CONTAINS " + n, row -> row.elements("seq").contains(Integer.toString(n))),
                on("attrs", "CONTAINS " + n, row -> row.text("attrs").contains(": " + n)),
                on("attrs", "CONTAINS KEY " + text, row -> row.text("attrs").contains(text + ':')),
                on(
                        "attrs",
                        '[' + text + "] = " + n,
                        row -> row.elements("attrs").contains(text + ": " + n)));
        return choices.get(random.nextInt(choices.size()));
    }

    private static Filter equal(String column, int number) {
        return onNumber(column, "= " + number, value -> value == number);
    }

    private static Filter onNumber(String column, String condition, LongPredicate test) {
        return on(column, condition, row -> row.holds(column, test));
    }

    private static Filter on(String column, String condition, Predicate<Answer> test) {
        return new Filter(column + ' ' + condition, Set.of(column), test);
    }

    private Filter and(Filter other) {
        return new Filter(cql + " AND " + other.cql, Sets.union(columns, other.columns), test.and(other.test));
    }

    private Filter or(Filter other) {
        return new Filter(
                '(' + cql + " OR " + other.cql + ')', Sets.union(columns, other.columns), test.or(other.test));
    }
}
