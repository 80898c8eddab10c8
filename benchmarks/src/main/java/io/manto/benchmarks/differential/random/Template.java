package io.manto.benchmarks.differential.random;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A statement in which the literals that could be bind values are marked. */
public record Template(String marked) {
    private static final Pattern SET_OR_MAP = Pattern.compile("\\{(?!f\\d:|})");
    private static final Pattern BINDABLE = Pattern.compile("«([^»]*)»");

    /** The values are a literal for each marker of the text, or {@link #UNSET}. */
    public record Filled(String cql, List<String> values) {
        public static final String UNSET = "unset";

        public static Filled of(String cql) {
            return new Filled(cql, List.of());
        }

        @Override
        public String toString() {
            return values.isEmpty() ? cql : cql + " -- " + String.join(" | ", values);
        }
    }

    /** Not if it holds a set or a map: Cassandra does not sort a frozen one that is bound, and takes it for another. */
    static String bindable(String literal) {
        return SET_OR_MAP.matcher(literal).find() ? literal : "«" + literal + "»";
    }

    /** The value of a collection that is not frozen. */
    static String bindableElements(String literal) {
        return SET_OR_MAP.matcher(literal).find(1) ? literal : "«" + literal + "»";
    }

    public String text() {
        return BINDABLE.matcher(marked).replaceAll("$1");
    }

    /** Mostly as text, and otherwise with bind values, a few of them null or unset. */
    public Filled fill(Dice dice) {
        if (dice.percent(65)) {
            return Filled.of(text());
        }
        // After a null in an IN that filters, Cassandra can miss the other values.
        String absent = marked.contains(" IN (") && marked.endsWith("ALLOW FILTERING") ? Filled.UNSET : "null";
        List<String> values = new ArrayList<>();
        String cql = BINDABLE.matcher(marked).replaceAll(literal -> {
            if (dice.percent(25)) {
                return Matcher.quoteReplacement(literal.group(1));
            }
            values.add(dice.percent(3) ? dice.oneOf(absent, Filled.UNSET, Filled.UNSET) : literal.group(1));
            return "?";
        });
        return new Filled(cql, values);
    }
}
