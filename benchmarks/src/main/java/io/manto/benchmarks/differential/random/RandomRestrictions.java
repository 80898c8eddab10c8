package io.manto.benchmarks.differential.random;

import static io.manto.benchmarks.differential.random.Template.bindable;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The relations of a WHERE clause. */
final class RandomRestrictions {
    private final Dice dice;
    private final Table table;

    RandomRestrictions(Dice dice, Table table) {
        this.dice = dice;
        this.table = table;
    }

    String equalOrIn(Column column, int percentIn) {
        if (!dice.percent(percentIn)) {
            return column.name() + " = " + column.value(dice);
        }
        int least = dice.percent(5) ? 0 : 1;
        return dice.percent(80)
                ? column.name() + " IN (" + dice.commas(least, 3, () -> column.bound(dice)) + ")"
                : column.name() + " IN (" + dice.commas(2, 4, () -> dice.pick(column.pool())) + ")";
    }

    List<String> partitions() {
        return table.partitionKey.stream().map(column -> equalOrIn(column, 30)).toList();
    }

    List<String> tokens() {
        String token = "token(" + Column.names(table.partitionKey) + ")";
        Supplier<String> bound = () -> dice.percent(60)
                ? "token(" + Column.values(table.partitionKey, dice) + ")"
                : bindable(Scalar.BIGINT.literal(dice));
        return dice.percent(15) ? List.of(token + " = " + bound.get()) : range(token, bound);
    }

    /** A prefix of the clustering columns, and then perhaps a range or a relation on several columns. */
    List<String> slice() {
        int equal = dice.between(0, table.clustering.size());
        List<String> relations = new ArrayList<>();
        table.clustering.subList(0, equal).forEach(column -> relations.add(equalOrIn(column, 20)));
        List<Column> rest = table.clustering.subList(equal, table.clustering.size());
        if (rest.isEmpty() || dice.percent(20)) {
            return relations;
        }
        if (dice.percent(50)) {
            relations.addAll(range(rest.get(0).name(), () -> rest.get(0).bound(dice)));
        } else if (dice.percent(30)) {
            List<Column> columns = prefix(rest);
            String values =
                    dice.percent(40) ? "= " + tuple(columns) : "IN (" + dice.commas(1, 3, () -> tuple(columns)) + ")";
            relations.add("(" + Column.names(columns) + ") " + values);
        } else {
            for (String operator : operators()) {
                List<Column> columns = prefix(rest);
                relations.add("(" + Column.names(columns) + ")" + operator + tuple(columns));
            }
        }
        return relations;
    }

    /** On any column, for an index or a filter to answer. */
    List<String> filter(Column column) {
        Type type = column.type();
        if (type instanceof Type.MapOf && dice.percent(30)) {
            Parts.Part entry = Parts.of(column, dice).orElseThrow();
            return List.of(entry.text() + " = " + bindable(entry.type().literal(dice)));
        }
        if (type.isCollection() && (type.isMultiCell() || dice.percent(40))) {
            return dice.repeat(1, dice.percent(20) ? 2 : 1, () -> Parts.contains(column, dice));
        }
        return dice.percent(65) ? List.of(equalOrIn(column, 15)) : range(column.name(), () -> column.bound(dice));
    }

    private List<String> range(String subject, Supplier<String> bound) {
        return operators().stream()
                .map(operator -> subject + operator + bound.get())
                .toList();
    }

    private List<String> operators() {
        return dice.some(List.of(dice.oneOf(" > ", " >= "), dice.oneOf(" < ", " <= ")), 1, 2);
    }

    private List<Column> prefix(List<Column> columns) {
        return columns.subList(0, dice.between(1, columns.size()));
    }

    private String tuple(List<Column> columns) {
        return "(" + Column.values(columns, dice) + ")";
    }
}
