package io.manto.server.queries;

import com.datastax.oss.driver.api.core.cql.Row;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** A WHERE clause on the table of {@link QueryModelIT}, and what it means. */
record RandomFilter(String cql, Predicate<Row> test) {
    static final int VALUES = 6;

    /** With a global index and no other, so that only equality is answered. */
    private static final List<String> GLOBAL = List.of("g", "gs", "b");

    private static final List<String> LOCAL = List.of("v", "twice", "s", "q");

    /** Indexes answer all of it. */
    static RandomFilter next(Random random, int depth) {
        if (depth == 0 || random.nextInt(3) == 0) {
            return leaf(random);
        }
        RandomFilter left = next(random, depth - 1);
        RandomFilter right = next(random, depth - 1);
        return random.nextBoolean() ? both(left, right) : either(left, right);
    }

    private static RandomFilter both(RandomFilter left, RandomFilter right) {
        return new RandomFilter("(" + left.cql + " AND " + right.cql + ")", left.test.and(right.test));
    }

    private static RandomFilter either(RandomFilter left, RandomFilter right) {
        return new RandomFilter("(" + left.cql + " OR " + right.cql + ")", left.test.or(right.test));
    }

    private static RandomFilter leaf(Random random) {
        int x = random.nextInt(VALUES);
        int y = random.nextInt(VALUES);
        String global = GLOBAL.get(random.nextInt(GLOBAL.size()));
        String local = LOCAL.get(random.nextInt(LOCAL.size()));
        return switch (random.nextInt(13)) {
            case 0, 1 -> on(global, "= " + x, value -> value == x);
            case 2 -> on(global, "IN (%d, %d)".formatted(x, y), value -> value == x || value == y);
            case 3 ->
                new RandomFilter(
                        "tags CONTAINS " + x,
                        row -> row.getSet("tags", Integer.class).contains(x));
            case 4 ->
                new RandomFilter(
                        "name LIKE 'N%d%%'".formatted(x),
                        row -> String.valueOf(row.getString("name")).startsWith("n" + x));
            case 5 -> on(local, "= " + x, value -> value == x);
            case 6 -> on(local, "!= " + x, value -> value != x);
            case 7 -> on(local, "IN (%d, %d)".formatted(x, y), value -> value == x || value == y);
            case 8 -> on(local, "NOT IN (%d, %d)".formatted(x, y), value -> value != x && value != y);
            case 9 -> on(local, "BETWEEN %d AND %d".formatted(x, y), value -> x <= value && value <= y);
            case 10 -> on(local, "< " + x, value -> value < x);
            case 11 ->
                either(
                        both(on("p", "= " + x, value -> value == x), on("q", "= " + y, value -> value == y)),
                        leaf(random));
            default -> on(local, ">= " + x, value -> value >= x);
        };
    }

    private static RandomFilter on(String column, String condition, IntPredicate test) {
        return new RandomFilter(column + " " + condition, row -> !row.isNull(column) && test.test(row.getInt(column)));
    }
}
