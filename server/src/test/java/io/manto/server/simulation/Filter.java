package io.manto.server.simulation;

import java.util.List;
import java.util.Random;
import java.util.function.Predicate;

/** A WHERE clause on a table of {@link Items}, and the same test in Java. */
record Filter(String cql, Predicate<Answer> test) {
    /** One of each shape that an index can answer, with random values. */
    static List<Filter> random(Random random) {
        int n = random.nextInt(Write.NUMBERS);
        int m = random.nextInt(Write.NUMBERS);
        String text = Write.TEXTS.get(random.nextInt(Write.TEXTS.size()));
        Filter a = equal("a", n);
        Filter b = new Filter("b = " + text, row -> row.text("b").equals(text));
        Filter above = new Filter("a > " + n, row -> row.holds("a", value -> value > n));
        Filter tag =
                new Filter("tags CONTAINS " + m, row -> row.elements("tags").contains(Integer.toString(m)));
        return List.of(
                a,
                b,
                above,
                tag,
                equal("c", n),
                equal("s", m),
                new Filter("a != " + n, row -> row.holds("a", value -> value != n)),
                new Filter("a IN (%d, %d)".formatted(n, m), a.test.or(equal("a", m).test)),
                new Filter("seq CONTAINS " + n, row -> row.elements("seq").contains(Integer.toString(n))),
                new Filter(
                        "attrs CONTAINS KEY " + text, row -> row.text("attrs").contains(text + ':')),
                new Filter(
                        "attrs[" + text + "] = " + n,
                        row -> row.elements("attrs").contains(text + ": " + n)),
                equal("p", m).and(a),
                equal("p", m).and(above),
                equal("s", m).and(above),
                a.and(b),
                above.and(tag),
                a.or(tag),
                b.or(equal("c", m)).and(above));
    }

    private static Filter equal(String column, int number) {
        return new Filter(column + " = " + number, row -> row.holds(column, value -> value == number));
    }

    private Filter and(Filter other) {
        return new Filter(cql + " AND " + other.cql, test.and(other.test));
    }

    private Filter or(Filter other) {
        return new Filter('(' + cql + " OR " + other.cql + ')', test.or(other.test));
    }
}
