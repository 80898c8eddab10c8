package io.manto.benchmarks.differential.random;

import static io.manto.benchmarks.differential.random.Template.bindable;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** SELECTs of one table or view. Some are invalid, as when ALLOW FILTERING is left out. */
public final class RandomQueries {
    private final Dice dice;
    private final Table table;
    private final RandomRestrictions restrictions;
    private final RandomSelectors selectors;

    public RandomQueries(Dice dice, Table table) {
        this.dice = dice;
        this.table = table;
        this.restrictions = new RandomRestrictions(dice, table);
        this.selectors = new RandomSelectors(dice, table);
    }

    public Template next() {
        boolean distinct = dice.percent(7);
        boolean grouped = dice.percent(distinct ? 5 : 15);
        boolean named = dice.percent(45);
        boolean sliced = !distinct && dice.percent(named ? 55 : 10);
        List<Column> free = new ArrayList<>(distinct ? table.statics : table.cells());
        // Cassandra's filter matches the removed elements of a static set or map.
        free.removeIf(column -> table.statics.contains(column)
                && (column.type() instanceof Type.SetOf || column.type() instanceof Type.MapOf));
        List<String> where = new ArrayList<>();
        if (named) {
            where.addAll(restrictions.partitions());
        }
        if (dice.percent(named ? 3 : 20)) {
            // Beside a partition key, Cassandra takes two bounds that exclude everything as a way round the ring.
            where.addAll(named ? restrictions.tokens().subList(0, 1) : restrictions.tokens());
        } else if (!named) {
            free.addAll(table.partitionKey);
        }
        if (sliced) {
            where.addAll(restrictions.slice());
        } else if (!distinct) {
            free.addAll(table.clustering);
        }
        boolean filtered = dice.percent(named ? 30 : 65);
        if (filtered) {
            dice.some(free, 1, dice.percent(30) ? 2 : 1).forEach(column -> where.addAll(restrictions.filter(column)));
        }
        boolean ordered = !table.clustering.isEmpty() && dice.percent(named ? 30 : 1);
        boolean json = dice.percent(10);
        String selection = selection(distinct, grouped);
        // Cassandra sorts the JSON of several partitions as text, and its keys show a literal's fields in any order.
        return new Template((json && !ordered && !selection.contains("{f") ? "SELECT JSON " : "SELECT ") + selection
                + " FROM " + table.name
                + (where.isEmpty() ? "" : " WHERE " + String.join(" AND ", where))
                + (grouped ? groups() : "")
                + (ordered ? order() : "")
                + dice.maybe(distinct ? 1 : 15, " PER PARTITION LIMIT " + limit(3))
                + dice.maybe(25, " LIMIT " + limit(8))
                + dice.maybe(filtered || (sliced && !named) ? 75 : 5, " ALLOW FILTERING"));
    }

    private String selection(boolean distinct, boolean grouped) {
        if (distinct) {
            return "DISTINCT " + Column.names(Table.join(table.partitionKey, dice.some(table.statics, 0, 2)));
        }
        if (dice.percent(grouped ? 80 : 12)) {
            return dice.commas(1, 3, selectors::ofGroup);
        }
        return dice.percent(45) ? "*" : dice.commas(1, 4, selectors::ofRow);
    }

    private String groups() {
        List<Column> key = table.primaryKey();
        int end = dice.between(dice.percent(5) ? 1 : table.partitionKey.size(), key.size());
        return " GROUP BY " + Column.names(key.subList(dice.percent(10) ? dice.between(0, end - 1) : 0, end));
    }

    private String order() {
        int end = dice.percent(60) ? 1 : dice.between(1, table.clustering.size());
        return table.clustering.subList(dice.percent(15) ? end - 1 : 0, end).stream()
                .map(column -> column.name() + dice.oneOf("", " ASC", " DESC", " DESC"))
                .collect(joining(", ", " ORDER BY ", ""));
    }

    private String limit(int most) {
        return bindable(Integer.toString(dice.between(1, most)));
    }
}
