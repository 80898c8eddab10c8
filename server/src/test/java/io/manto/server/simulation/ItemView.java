package io.manto.server.simulation;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A view of a table of {@link Items}, and how to compute it from a scan of the table. */
record ItemView(Derived derived, String query, UnaryOperator<List<Answer>> computation) {
    static List<ItemView> of(String table) {
        return List.of(
                rows(table, "by_a", "a, b, tags, attrs, seq, bulk", "a IS NOT NULL", "a, p, c, d", row -> row.has("a")),
                rows(table, "by_c", "b", "p IS NOT NULL", "c, d, p", row -> true),
                rows(
                        table,
                        "by_both",
                        "a, b",
                        "a IS NOT NULL AND b IS NOT NULL",
                        "b, a, p, c, d",
                        row -> row.has("a") && row.has("b")),
                rows(table, "large", "a, tags", "a > 1", "(d, p), c", row -> row.holds("a", a -> a > 1)),
                totals(table),
                fractions(table));
    }

    private static ItemView rows(
            String table, String suffix, String columns, String filter, String key, Predicate<Answer> test) {
        String name = table + '_' + suffix;
        String where = Stream.of(filter, "p IS NOT NULL", "c IS NOT NULL", "d IS NOT NULL")
                .distinct()
                .collect(Collectors.joining(" AND "));
        String selection = "p, c, d, " + columns;
        List<String> shown = new ArrayList<>(Splitter.on(", ").splitToList(selection));
        boolean hasWriteTime = shown.contains("a") && !key.contains("a");
        if (hasWriteTime) {
            shown.add("wa");
        }
        return new ItemView(
                Derived.view(
                        name, "SELECT %s FROM %s WHERE %s PRIMARY KEY (%s)".formatted(selection, table, where, key)),
                "SELECT " + selection + (hasWriteTime ? ", writetime(a) AS wa" : "") + " FROM " + name,
                scan -> scan.stream()
                        .filter(row -> row.has("c") && test.test(row))
                        .map(row -> row.only(shown))
                        .toList());
    }

    private static ItemView totals(String table) {
        String name = table + "_totals";
        return new ItemView(
                Derived.view(name, """
                        SELECT b, count(*) AS n, count(a) AS given, sum(a) AS total, avg(a) AS mean, min(a) AS least, max(a) AS most
                        FROM %s WHERE b IS NOT NULL GROUP BY b PRIMARY KEY (b)""".formatted(table)),
                "SELECT * FROM " + name,
                scan -> scan.stream()
                        .filter(row -> row.has("b"))
                        .collect(Collectors.groupingBy(row -> row.text("b")))
                        .values()
                        .stream()
                        .map(ItemView::total)
                        .toList());
    }

    private static ItemView fractions(String table) {
        String name = table + "_fractions";
        return new ItemView(
                Derived.view(name, """
                        SELECT d, c, sum(f) AS total FROM %s WHERE d IS NOT NULL AND c IS NOT NULL AND a != 0
                        GROUP BY d, c PRIMARY KEY (d, c)""".formatted(table)),
                "SELECT * FROM " + name,
                scan -> scan.stream()
                        .filter(row -> row.holds("a", a -> a != 0))
                        .collect(Collectors.groupingBy(row -> row.only(List.of("d", "c"))))
                        .values()
                        .stream()
                        .map(ItemView::exactSum)
                        .toList());
    }

    private static Answer exactSum(List<Answer> group) {
        BigDecimal sum = group.stream()
                .filter(row -> row.has("f"))
                .map(row -> new BigDecimal(Double.parseDouble(row.text("f"))))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        Answer total = group.get(0).only(List.of("d", "c"));
        total.values().put("total", Answer.literal(sum.doubleValue()));
        return total;
    }

    private static Answer total(List<Answer> group) {
        LongSummaryStatistics a = group.stream()
                .filter(row -> row.has("a"))
                .mapToLong(row -> row.number("a"))
                .summaryStatistics();
        Map<String, Object> values = new HashMap<>(Map.of(
                "b",
                group.get(0).text("b"),
                "n",
                group.size(),
                "given",
                a.getCount(),
                "total",
                a.getSum(),
                "mean",
                (long) a.getAverage()));
        if (a.getCount() > 0) {
            values.putAll(Map.of("least", a.getMin(), "most", a.getMax()));
        }
        return new Answer(new TreeMap<>(Maps.transformValues(values, Object::toString)));
    }
}
