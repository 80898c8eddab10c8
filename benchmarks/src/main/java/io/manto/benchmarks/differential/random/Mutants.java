package io.manto.benchmarks.differential.random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Spoils a statement by one small change. */
public final class Mutants {
    private static final Pattern TOKEN = Pattern.compile("'(?:[^']|'')*'|[<>!+]=|\\.\\.|-?\\w[\\w.+-]*|\\S");
    private static final Pattern COLUMN = Pattern.compile("[pcsv]\\d");
    private static final Pattern LITERAL = Pattern.compile("['\\d-].*|true|false|null");
    private static final Pattern OPERATOR = Pattern.compile("[<>!]?=|[<>]|IN|CONTAINS");
    private static final List<String> COLUMNS = List.of("p0", "p1", "c0", "c1", "c2", "s0", "v0", "v1", "v2", "absent");
    private static final List<String> OPERATORS =
            List.of("=", "<", ">=", "!=", "IN", "CONTAINS", "CONTAINS KEY", "LIKE");
    private static final List<String> WORDS = List.of(
            "null",
            "[]",
            "{}",
            "[null]",
            "{1: 2}",
            "(1, 2)",
            "{f0: 1}",
            "now()",
            "count(*)",
            "-",
            "*",
            "(",
            ")",
            ",",
            "AND",
            "IF EXISTS",
            "IF NOT EXISTS",
            "LIMIT 0",
            "USING TTL -1",
            "DISTINCT",
            "JSON",
            "STATIC",
            "counter",
            "duration",
            "frozen",
            "99999999999999999999",
            "'",
            "\"\"",
            "token(p0)",
            "ALLOW FILTERING",
            "DESC");

    private final Dice dice;

    public Mutants(Dice dice) {
        this.dice = dice;
    }

    public String of(String cql) {
        List<String> tokens = new ArrayList<>(
                TOKEN.matcher(cql).results().map(MatchResult::group).toList());
        int at = dice.between(1, tokens.size() - 1);
        switch (dice.between(0, 11)) {
            case 0 -> tokens.remove(at);
            case 1 -> Collections.swap(tokens, at - 1, at);
            case 2 -> tokens.add(at, dice.pick(WORDS));
            case 3 -> tokens.set(at, dice.pick(WORDS));
            case 4 -> tokens.subList(at, tokens.size()).clear();
            case 5, 6, 7 -> replace(tokens, COLUMN, dice.pick(COLUMNS));
            case 8 -> replace(tokens, OPERATOR, dice.pick(OPERATORS));
            case 9 -> replace(tokens, LITERAL, dice.pick(WORDS));
            default ->
                replace(tokens, LITERAL, dice.pick(List.of(Scalar.values())).literal(dice));
        }
        return String.join(" ", tokens);
    }

    private void replace(List<String> tokens, Pattern kind, String replacement) {
        List<Integer> places = new ArrayList<>();
        for (int i = 0; i < tokens.size(); i++) {
            if (kind.matcher(tokens.get(i)).matches()) {
                places.add(i);
            }
        }
        tokens.set(places.isEmpty() ? tokens.size() - 1 : dice.pick(places), replacement);
    }
}
