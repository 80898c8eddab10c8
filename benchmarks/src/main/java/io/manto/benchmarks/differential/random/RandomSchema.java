package io.manto.benchmarks.differential.random;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Sets;
import io.manto.benchmarks.differential.random.Table.Use;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One keyspace: user types, tables of every use, and their indexes and views. */
public final class RandomSchema {
    private static final int POOL_SIZE = 4;
    private static final List<Use> USES =
            List.of(Use.PLAIN, Use.PLAIN, Use.PLAIN, Use.EXPIRING, Use.CONDITIONAL, Use.CONDITIONAL, Use.COUNTER);

    private final Dice dice;
    private final RandomTypes types;
    private final List<Table> tables = new ArrayList<>();
    private final List<View> views = new ArrayList<>();
    private final Set<Column> descending = Sets.newIdentityHashSet();
    private final List<String> tableDefinitions;
    private final List<String> derivedDefinitions = new ArrayList<>();

    public RandomSchema(Dice dice) {
        this.dice = dice;
        types = new RandomTypes(dice);
        tableDefinitions = new ArrayList<>(types.definitions());
        for (Use use : USES) {
            Table table = addTable("t" + tables.size(), use);
            if (use != Use.COUNTER && dice.percent(60)) {
                dice.some(table.columns(), 1, 4).forEach(column -> addIndex(table, column));
            }
            if (use != Use.COUNTER && table.statics.isEmpty() && dice.percent(60)) {
                addView(table);
            }
        }
    }

    public List<Table> tables() {
        return tables;
    }

    public List<View> views() {
        return views;
    }

    /** Of the types and tables. */
    public List<String> tableDefinitions() {
        return tableDefinitions;
    }

    /** Of the indexes and views. */
    public List<String> derivedDefinitions() {
        return derivedDefinitions;
    }

    private Table addTable(String name, Use use) {
        Supplier<Type> cellType = use == Use.COUNTER ? () -> Scalar.COUNTER : types::cell;
        List<Column> clustering = columns("c", dice.between(0, 3), types::key);
        Table table = new Table(
                name,
                use,
                columns("p", dice.percent(65) ? 1 : 2, types::key),
                clustering,
                columns("s", clustering.isEmpty() || dice.percent(45) ? 0 : 2, cellType),
                columns("v", dice.between(2, 6), cellType));
        String declarations = table.columns().stream()
                .map(column ->
                        column.name() + " " + column.type().cql() + (table.statics.contains(column) ? " STATIC" : ""))
                .collect(joining(", "));
        tableDefinitions.add("CREATE TABLE %s (%s, %s)%s".formatted(name, declarations, key(table), options(table)));
        tables.add(table);
        return table;
    }

    private List<Column> columns(String prefix, int count, Supplier<Type> types) {
        return IntStream.range(0, count)
                .mapToObj(i -> column(prefix + i, types.get()))
                .toList();
    }

    /** No value of p0 is empty, since that can be the whole partition key. */
    private Column column(String name, Type type) {
        return new Column(
                name,
                type,
                Stream.generate(() -> literalOrEmpty(type))
                        .filter(literal -> !name.equals("p0") || !literal.matches("''|0x|blob_as.*"))
                        .limit(POOL_SIZE)
                        .toList());
    }

    private String literalOrEmpty(Type type) {
        return type instanceof Scalar scalar && Scalar.EMPTIABLE.contains(scalar) && dice.percent(4)
                ? "blob_as_" + type.cql() + "(0x)"
                : type.literal(dice);
    }

    private static String key(Table table) {
        return "PRIMARY KEY ((%s)%s)"
                .formatted(
                        Column.names(table.partitionKey),
                        table.clustering.isEmpty() ? "" : ", " + Column.names(table.clustering));
    }

    private String options(Table table) {
        List<String> options = new ArrayList<>();
        if (!table.clustering.isEmpty()) {
            List<Column> reversed =
                    table.clustering.stream().filter(column -> dice.percent(35)).toList();
            descending.addAll(reversed);
            options.add(table.clustering.stream()
                    .map(column -> column.name() + (reversed.contains(column) ? " DESC" : " ASC"))
                    .collect(joining(", ", "CLUSTERING ORDER BY (", ")")));
        }
        if (table.use == Use.EXPIRING) {
            options.add("default_time_to_live = " + Stamps.longTtl(dice));
        }
        return options.isEmpty() ? "" : " WITH " + String.join(" AND ", options);
    }

    private void addIndex(Table table, Column column) {
        Type type = column.type();
        if (table.partitionKey.equals(List.of(column))
                || !type.hasOrder()
                || (type.isMultiCell() && !type.isCollection())) {
            return;
        }
        String target = column.name();
        if (type instanceof Type.MapOf) {
            target = dice.oneOf("KEYS", "VALUES", "ENTRIES") + "(" + target + ")";
        } else if (type.isCollection() && !type.isMultiCell()) {
            target = "FULL(" + target + ")";
        }
        derivedDefinitions.add(
                "CREATE INDEX ON %s (%s)%s".formatted(table.name, target, dice.maybe(60, " USING 'sai'")));
    }

    private void addView(Table base) {
        if (base.use == Use.EXPIRING) {
            return;
        }
        List<Column> promoted = dice.some(
                base.regulars.stream()
                        .filter(column ->
                                column.type().hasOrder() && !column.type().isMultiCell())
                        .toList(),
                dice.percent(80) ? 1 : 0,
                1);
        List<Column> unordered = Table.join(promoted, base.primaryKey());
        List<Column> key = dice.some(unordered, unordered.size(), unordered.size());
        List<Column> others = dice.some(
                base.regulars.stream().filter(column -> !key.contains(column)).toList(), 0, 6);
        // Cassandra would order an IN on the view's partitions by the direction that the table gives the column.
        key.sort(Comparator.comparing(descending::contains));
        int split = key.size() > 1 && !descending.contains(key.get(1)) ? dice.between(1, 2) : 1;
        Table view = new Table(
                base.name + "_view",
                Use.VIEW,
                key.subList(0, split),
                key.subList(split, key.size()),
                List.of(),
                others);

        Column filtered = dice.pick(base.primaryKey());
        String filter = dice.maybe(25, filtered.name() + dice.oneOf(" = ", " >= ") + dice.pick(filtered.pool()));
        String where = key.stream()
                .map(column -> column.equals(filtered) && !filter.isEmpty() ? filter : column.name() + " IS NOT NULL")
                .collect(joining(" AND "));
        String select = "SELECT " + Column.names(Table.join(unordered, others)) + " FROM ";
        derivedDefinitions.add("CREATE MATERIALIZED VIEW %s AS %s WHERE %s %s%s"
                .formatted(view.name, select + base.name, where, key(view), options(view)));
        views.add(new View(
                view,
                select + view.name,
                select + base.name + (filter.isEmpty() ? "" : " WHERE " + filter + " ALLOW FILTERING")));
    }
}
