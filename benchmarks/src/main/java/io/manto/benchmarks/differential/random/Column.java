package io.manto.benchmarks.differential.random;

import java.util.List;

/** A column, and the pool of literals that it mostly holds. */
record Column(String name, Type type, List<String> pool) {
    /** One that may be sent as a bind value. */
    String value(Dice dice) {
        return bindable(dice.pick(pool));
    }

    /** Now and then one that it does not hold. */
    String bound(Dice dice) {
        return dice.percent(85) ? value(dice) : bindable(type.literal(dice));
    }

    private String bindable(String literal) {
        return type.isMultiCell() ? Template.bindableElements(literal) : Template.bindable(literal);
    }

    static String names(List<Column> columns) {
        return String.join(", ", columns.stream().map(Column::name).toList());
    }

    static String values(List<Column> columns, Dice dice) {
        return String.join(
                ", ", columns.stream().map(column -> column.value(dice)).toList());
    }
}
