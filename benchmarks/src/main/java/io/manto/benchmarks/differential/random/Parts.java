package io.manto.benchmarks.differential.random;

import static io.manto.benchmarks.differential.random.Template.bindable;

import java.util.Optional;

/** The elements and fields of a column. */
final class Parts {
    private Parts() {}

    /** An element or a field, as CQL names it. */
    record Part(String text, Type type) {}

    /** A list's or a map's element, or a field. Nothing for other types. */
    static Optional<Part> of(Column column, Dice dice) {
        Type type = column.type().thawed();
        if (type instanceof Type.ListOf list) {
            return element(column, Integer.toString(dice.between(0, 2)), list.element());
        }
        if (type instanceof Type.MapOf map) {
            return element(column, map.key().literal(dice), map.value());
        }
        if (type instanceof Type.User user) {
            int field = dice.between(0, user.fields().size() - 1);
            return Optional.of(
                    new Part(column.name() + ".f" + field, user.fields().get(field)));
        }
        return Optional.empty();
    }

    /** A CONTAINS or a CONTAINS KEY, for a collection. */
    static String contains(Column column, Dice dice) {
        Type type = column.type().thawed();
        if (type instanceof Type.MapOf map) {
            return dice.percent(50)
                    ? column.name() + " CONTAINS KEY " + bindable(map.key().literal(dice))
                    : column.name() + " CONTAINS " + bindable(map.value().literal(dice));
        }
        Type element = type instanceof Type.ListOf list ? list.element() : ((Type.SetOf) type).element();
        return column.name() + " CONTAINS " + bindable(element.literal(dice));
    }

    private static Optional<Part> element(Column column, String key, Type type) {
        return Optional.of(new Part(column.name() + "[" + bindable(key) + "]", type));
    }
}
