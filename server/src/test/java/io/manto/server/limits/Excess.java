package io.manto.server.limits;

import static java.util.stream.Collectors.joining;

import io.manto.core.error.Limits;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A statement that is past one limit, for the tables of {@link LimitsIT}.
 *
 * @param refusal a pattern for a part of the message
 */
record Excess(String name, String refusal, String cql, List<String> values) {
    private static final String INSERT_JSON = "INSERT INTO t JSON ?";

    private Excess(String name, String refusal, String cql, String... values) {
        this(name, refusal, cql, List.of(values));
    }

    static List<Excess> all() {
        String select = "SELECT * FROM t WHERE ";
        String longKey = "k".repeat(Limits.KEY_BYTES + 1);
        int deep = Limits.NESTING + 1;
        return List.of(
                new Excess("request", "too big|RESOURCE_EXHAUSTED", update("v = ?"), "v".repeat(Limits.REQUEST_BYTES)),
                new Excess(
                        "statement",
                        limit(Limits.STATEMENT_CHARACTERS),
                        update("v = '" + "v".repeat(Limits.STATEMENT_CHARACTERS) + "'")),
                new Excess("brackets", limit(Limits.NESTING), update("l = " + "[".repeat(5000))),
                new Excess("operators", limit(Limits.EXPRESSION_DEPTH), select + "p = 1" + " + 1".repeat(5000)),
                new Excess(
                        "types in types",
                        limit(Limits.NESTING),
                        "ALTER TABLE t ADD x " + "frozen<list<".repeat(deep) + "int" + ">>".repeat(deep)),
                new Excess(
                        "parts of a type",
                        limit(Limits.TYPE_PARTS),
                        "ALTER TABLE t ADD x tuple<int" + ", int".repeat(Limits.TYPE_PARTS) + ">"),
                new Excess("JSON nesting", limit(Limits.NESTING), INSERT_JSON, "[".repeat(1_000_000)),
                new Excess("JSON tokens", limit(Limits.JSON_TOKENS), INSERT_JSON, "[" + "[],".repeat(5_000_000) + "1]"),
                new Excess("IN", limit(Limits.IN_VALUES), select + "p IN (1" + ",1".repeat(Limits.IN_VALUES) + ")"),
                new Excess(
                        "product of INs",
                        "cartesian product",
                        "SELECT * FROM wide WHERE p IN (%s) AND c IN (%1$s)".formatted(numbers(1000))),
                new Excess(
                        "partition key", limit(Limits.KEY_BYTES), "INSERT INTO keyed (p, c) VALUES (?, '')", longKey),
                new Excess("clustering", limit(Limits.KEY_BYTES), "INSERT INTO keyed (p, c) VALUES ('p', ?)", longKey),
                new Excess(
                        "indexed value",
                        limit(Limits.KEY_BYTES),
                        "INSERT INTO keyed (p, c, v) VALUES ('p', '', ?)",
                        longKey),
                new Excess(
                        "write",
                        "Mutation .* too large",
                        "UPDATE t SET v = ? WHERE p IN (" + numbers(1000) + ")",
                        "v".repeat(1 << 20)),
                new Excess(
                        "elements of a write",
                        "Mutation .* too large",
                        INSERT_JSON,
                        "{\"p\": 1, \"l\": [" + numbers(Limits.COMMAND_BYTES / Limits.CELL_BYTES) + "]}"),
                new Excess("number", limit(Limits.NUMBER_BYTES), update("n = " + "9".repeat(900_000))),
                new Excess(
                        "TTL",
                        "ttl is too large",
                        "INSERT INTO t (p) VALUES (1) USING TTL " + (Limits.TTL_SECONDS + 1)));
    }

    static String numbers(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).collect(joining(","));
    }

    private static String update(String assignment) {
        return "UPDATE t SET " + assignment + " WHERE p = 1";
    }

    private static String limit(int value) {
        return "\\b" + value + "\\b";
    }

    @Override
    public String toString() {
        return name;
    }
}
