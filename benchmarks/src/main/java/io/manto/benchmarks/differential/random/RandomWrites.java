package io.manto.benchmarks.differential.random;

import static io.manto.benchmarks.differential.random.Template.bindable;
import static java.util.stream.Collectors.joining;

import io.manto.benchmarks.differential.random.Table.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Inserts, updates, deletes and batches for one table, with and without conditions. */
public final class RandomWrites {
    private final Dice dice;
    private final Stamps stamps;
    private final Table table;
    private final RandomRestrictions restrictions;

    /** What a statement is part of. */
    private record Setting(List<String> partition, boolean conditional, boolean stamped) {}

    public RandomWrites(Dice dice, Stamps stamps, Table table) {
        this.dice = dice;
        this.stamps = stamps;
        this.table = table;
        this.restrictions = new RandomRestrictions(dice, table);
    }

    public Template next() {
        boolean conditional = table.use == Use.CONDITIONAL && dice.percent(45);
        Setting setting = new Setting(partition(), conditional, !conditional);
        return new Template(dice.percent(15) ? batch(setting) : statement(setting));
    }

    /** A write that is gone in a second, unless it is to a counter. */
    public Template brief() {
        if (table.use == Use.CONDITIONAL) {
            // After an INSERT has expired, Cassandra's conditions miss a row that other columns keep alive.
            Column column = dice.pick(table.cells());
            return new Template("UPDATE %s USING TTL 1 SET %s = %s%s"
                    .formatted(
                            table.name,
                            column.name(),
                            column.value(dice),
                            rows(new Setting(partition(), false, true), List.of(column))));
        }
        return table.use == Use.COUNTER ? next() : new Template(insert(partition()) + " USING TTL 1");
    }

    private List<String> partition() {
        return table.partitionKey.stream().map(column -> column.value(dice)).toList();
    }

    private String batch(Setting setting) {
        String kind = table.use == Use.COUNTER ? "COUNTER " : dice.maybe(40, "UNLOGGED ");
        List<String> statements = dice.repeat(
                dice.percent(3) ? 0 : 2,
                4,
                () -> statement(
                        setting.conditional
                                ? new Setting(setting.partition, dice.percent(60), false)
                                : new Setting(dice.percent(50) ? setting.partition : partition(), false, true)));
        return "BEGIN " + kind + "BATCH " + String.join("; ", statements) + " APPLY BATCH";
    }

    private String statement(Setting setting) {
        int choice = dice.between(0, 99);
        if (table.use == Use.COUNTER || choice < 42) {
            return update(setting);
        }
        if (choice < 82) {
            return insert(setting.partition) + (setting.conditional ? " IF NOT EXISTS" : "") + using(setting, true);
        }
        return choice < 91 ? deleteCells(setting) : deleteRows(setting);
    }

    private String insert(List<String> partition) {
        boolean onlyStatics = !table.statics.isEmpty() && dice.percent(10);
        List<Column> clustering = onlyStatics ? List.of() : table.clustering;
        List<Column> cells = onlyStatics ? dice.some(table.statics, 1, 2) : dice.some(table.cells(), 0, 8);
        List<String> values = new ArrayList<>(partition);
        clustering.forEach(column -> values.add(column.value(dice)));
        cells.forEach(column -> values.add(valueOrNull(column)));
        return "INSERT INTO %s (%s) VALUES (%s)"
                .formatted(
                        table.name,
                        Column.names(Table.join(table.partitionKey, Table.join(clustering, cells))),
                        String.join(", ", values));
    }

    private String update(Setting setting) {
        List<Column> columns = dice.some(table.cells(), 1, 3);
        return "UPDATE %s%s SET %s%s"
                .formatted(
                        table.name,
                        using(setting, true),
                        each(columns, column -> assignment(column, setting)),
                        rows(setting, columns));
    }

    private String assignment(Column column, Setting setting) {
        String name = column.name();
        Type type = column.type();
        if (type == Scalar.COUNTER) {
            return name + dice.oneOf(" = " + name + " + ", " = " + name + " - ", " += ") + column.value(dice);
        }
        if (!type.isMultiCell() || dice.percent(25)) {
            return name + " = " + valueOrNull(column);
        }
        if (type instanceof Type.User || (!(type instanceof Type.SetOf) && dice.percent(30))) {
            Parts.Part part = Parts.of(column, dice).orElseThrow();
            return part.text() + " = " + orNull(part.type().literal(dice));
        }
        if (dice.percent(35)) {
            Type removed = type instanceof Type.MapOf map ? new Type.SetOf(map.key()) : type;
            // In a conditional batch, Cassandra removes nothing from a list in a row that no condition names.
            boolean isUnseen = type instanceof Type.ListOf && !setting.conditional && !setting.stamped;
            return name + " = " + name + (isUnseen ? " + " : " - ") + Template.bindableElements(removed.literal(dice));
        }
        return type instanceof Type.ListOf && dice.percent(40)
                ? name + " = " + column.bound(dice) + " + " + name
                : name + " = " + name + " + " + column.bound(dice);
    }

    private String deleteCells(Setting setting) {
        List<Column> columns = dice.some(table.cells(), 1, 2);
        String targets = each(
                columns,
                column -> Parts.of(column, dice)
                        .filter(part -> column.type().isMultiCell() && dice.percent(60))
                        .map(Parts.Part::text)
                        .orElse(column.name()));
        return "DELETE %s FROM %s%s%s".formatted(targets, table.name, using(setting, false), rows(setting, columns));
    }

    private String deleteRows(Setting setting) {
        String where = setting.conditional || dice.percent(40)
                ? rows(setting, table.regulars)
                : " WHERE " + String.join(" AND ", Table.join(partitions(setting), restrictions.slice()));
        return "DELETE FROM " + table.name + using(setting, false) + where;
    }

    /** The WHERE and IF clauses of a statement that changes these columns. */
    private String rows(Setting setting, List<Column> changed) {
        boolean onlyStatics = table.statics.containsAll(changed);
        List<String> where = new ArrayList<>(partitions(setting));
        if (!onlyStatics) {
            table.clustering.forEach(column -> where.add(restrictions.equalOrIn(column, setting.stamped ? 8 : 0)));
        }
        // Cassandra cannot edit a list in a row that no condition names.
        boolean editsList = changed.stream().anyMatch(column -> column.type() instanceof Type.ListOf);
        List<Column> tested = onlyStatics ? table.statics : editsList ? table.regulars : table.cells();
        String condition = dice.percent(20)
                ? "EXISTS"
                : dice.some(tested, 1, 2).stream().map(this::condition).collect(joining(" AND "));
        return " WHERE " + String.join(" AND ", where) + (setting.conditional ? " IF " + condition : "");
    }

    private List<String> partitions(Setting setting) {
        List<String> where = new ArrayList<>();
        for (int i = 0; i < table.partitionKey.size(); i++) {
            Column column = table.partitionKey.get(i);
            where.add(
                    setting.stamped && dice.percent(6)
                            ? restrictions.equalOrIn(column, 100)
                            : column.name() + " = " + setting.partition.get(i));
        }
        return where;
    }

    private String condition(Column column) {
        if (column.type().isCollection() && dice.percent(20)) {
            return Parts.contains(column, dice);
        }
        Parts.Part part =
                Parts.of(column, dice).filter(found -> dice.percent(40)).orElse(null);
        String subject = part == null ? column.name() : part.text();
        Function<Dice, String> value =
                part == null ? column::value : any -> orNull(part.type().literal(any));
        // Cassandra would order a map's values by the type of its keys.
        boolean hasOrder = part == null || !(column.type().thawed() instanceof Type.MapOf);
        return switch (dice.between(0, hasOrder ? 6 : 4)) {
            case 0 -> subject + " IN (" + dice.commas(0, 3, () -> value.apply(dice)) + ")";
            case 1 -> subject + dice.oneOf(" = ", " != ") + bindable("null");
            case 5, 6 -> subject + dice.oneOf(" < ", " <= ", " > ", " >= ") + value.apply(dice);
            default -> subject + dice.oneOf(" = ", " != ") + value.apply(dice);
        };
    }

    private String using(Setting setting, boolean mayExpire) {
        if (table.use == Use.COUNTER) {
            return "";
        }
        List<String> parts = new ArrayList<>();
        if (mayExpire && dice.percent(20)) {
            parts.add("TTL " + bindable(Integer.toString(dice.percent(15) ? 0 : Stamps.longTtl(dice))));
        }
        boolean mayTie = !mayExpire || (parts.isEmpty() && table.use != Use.EXPIRING);
        if (setting.stamped && dice.percent(30)) {
            long timestamp = table.use != Use.CONDITIONAL && dice.percent(2)
                    ? stamps.ahead()
                    : mayTie && dice.percent(50) ? stamps.tied() : stamps.late();
            parts.add("TIMESTAMP " + bindable(Long.toString(timestamp)));
        }
        return parts.isEmpty() ? "" : " USING " + String.join(" AND ", parts);
    }

    private String valueOrNull(Column column) {
        return dice.percent(10) ? bindable("null") : column.bound(dice);
    }

    private String orNull(String literal) {
        return bindable(dice.percent(12) ? "null" : literal);
    }

    private static String each(List<Column> columns, Function<Column, String> text) {
        return columns.stream().map(text).collect(joining(", "));
    }
}
