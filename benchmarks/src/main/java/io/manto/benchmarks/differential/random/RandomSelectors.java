package io.manto.benchmarks.differential.random;

import static io.manto.benchmarks.differential.random.Template.bindable;

import io.manto.benchmarks.differential.random.Table.Use;
import java.util.ArrayList;
import java.util.List;

/** What a SELECT can make of a column. */
final class RandomSelectors {
    private final Dice dice;
    private final Table table;

    RandomSelectors(Dice dice, Table table) {
        this.dice = dice;
        this.table = table;
    }

    String ofRow() {
        Column column = dice.pick(table.columns());
        return (dice.percent(45) ? column.name() : dice.pick(expressions(column))) + dice.maybe(5, " AS x");
    }

    String ofGroup() {
        Column column = dice.pick(table.columns());
        if (dice.percent(30)) {
            return dice.oneOf("count(*)", "count(1)", column.name());
        }
        boolean sums = column.type() == Scalar.COUNTER || Scalar.NUMBERS.contains(column.type());
        return (sums && dice.percent(60) ? dice.oneOf("sum", "avg") : dice.oneOf("min", "max", "count")) + "("
                + column.name() + ")";
    }

    private List<String> expressions(Column column) {
        String name = column.name();
        Type type = column.type();
        List<String> choices = new ArrayList<>(List.of(
                "to_json(" + name + ")",
                "token(" + Column.names(table.partitionKey) + ")",
                dice.oneOf("(%s, %1$s)", "mask_null(%s)", "mask_default(%s)").formatted(name)));
        if (table.cells().contains(column) && (table.use == Use.PLAIN || table.use == Use.EXPIRING)) {
            choices.addAll(List.of("writetime(" + name + ")", "writetime(" + name + ")", "maxwritetime(" + name + ")"));
        }
        if (table.cells().contains(column) && !type.isMultiCell() && type != Scalar.COUNTER) {
            choices.add("ttl(" + name + ") / " + Stamps.TTL_UNIT);
        }
        if (type instanceof Scalar scalar) {
            choices.addAll(ofScalar(name, scalar));
        } else if (type.isCollection()) {
            choices.addAll(ofCollection(name, type.thawed()));
        } else {
            Parts.of(column, dice).ifPresent(field -> choices.add(field.text()));
        }
        return choices;
    }

    private List<String> ofScalar(String name, Scalar type) {
        List<String> choices = new ArrayList<>(List.of(type.cql() + "_as_blob(" + name + ")"));
        choices.add(cast(
                name, type, dice.pick(List.of(Scalar.TEXT, Scalar.ASCII, dice.pick(List.of(Scalar.values()))))));

        if (Scalar.NUMBERS.contains(type) || type == Scalar.COUNTER) {
            Scalar other = dice.pick(Scalar.NUMBERS);
            String operator = dice.oneOf(" + ", " - ", " * ", " / ", " % ");
            choices.add(cast(name, type, other));
            choices.add(name + operator + dice.oneOf(name, other.literal(dice)));
            choices.add(name + operator + "(" + other.cql() + ") " + bindable(other.literal(dice)));
            choices.add(dice.oneOf("abs(%s)", "round(%s)", "-%s").formatted(name));
        } else if (type == Scalar.TIMESTAMP || type == Scalar.DATE || type == Scalar.TIMEUUID) {
            choices.add(dice.oneOf("to_date", "to_timestamp", "to_unix_timestamp") + "(" + name + ")");
            choices.add(name + dice.oneOf(" + ", " - ") + Scalar.DURATION.literal(dice));
        }
        return choices;
    }

    /** Cassandra names a cast that changes nothing by the column's order, and drops the sign of a year before 1. */
    private static String cast(String name, Scalar from, Scalar to) {
        boolean farPast = Scalar.NUMBERS.contains(from) && (to == Scalar.TIMESTAMP || to == Scalar.DATE);
        return from == to || farPast ? name : "CAST(" + name + " AS " + to.cql() + ")";
    }

    private List<String> ofCollection(String name, Type type) {
        List<String> functions = type instanceof Type.MapOf
                ? List.of("collection_count", "map_keys", "map_values")
                : List.of("collection_count", "collection_min", "collection_max", "collection_sum", "collection_avg");
        List<String> choices = new ArrayList<>(List.of(dice.pick(functions) + "(" + name + ")"));
        if (!(type instanceof Type.ListOf)) {
            Type key = type instanceof Type.MapOf map ? map.key() : ((Type.SetOf) type).element();
            choices.add(name + "[" + bindable(key.literal(dice)) + "]");
            choices.add(dice.oneOf("%s[%s .. %s]", "%s[%s ..]", "%s[.. %s]")
                    .formatted(name, bindable(key.literal(dice)), bindable(key.literal(dice))));
        }
        return choices;
    }
}
