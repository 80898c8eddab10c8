package io.manto.cql.select;

import io.manto.core.aggregate.AggregateCall;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.schema.Table;
import io.manto.core.type.ScalarType;
import io.manto.core.type.ValueJson;
import io.manto.core.type.Values;
import io.manto.cql.syntax.Expression;
import io.manto.cql.syntax.Select;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.TermCompiler;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Turns rows into a query's result: one for one, or by groups if it {@link #folds}. */
public final class Selection {
    private final List<Selector> selectors = new ArrayList<>();
    private final List<ColumnSpec> selected = new ArrayList<>();
    private final List<ColumnSpec> columns;
    private final List<Column> inputs;
    private final List<Aggregate> aggregates;
    private final @Nullable Grouping grouping;
    private final boolean json;

    private Selection(Select select, Table table, TermCompiler terms, Set<Column> restrictedByEquality) {
        SelectorCompiler compiler = new SelectorCompiler(table, terms);
        for (Select.Selector written : select.selectors().isEmpty() ? everything(table) : select.selectors()) {
            Selector selector = compiler.compile(written.expression(), null);
            String name = written.alias() != null ? written.alias() : compiler.nameOf(written.expression());
            selectors.add(selector);
            selected.add(new ColumnSpec(table.keyspace(), table.name(), name, selector.type()));
        }
        json = select.json();
        columns = json
                ? List.of(new ColumnSpec(table.keyspace(), table.name(), "[json]", ScalarType.TEXT))
                : List.copyOf(selected);
        inputs = compiler.inputs();
        aggregates = compiler.aggregates();
        grouping = select.groupBy().isEmpty() ? null : Grouping.compile(select, table, terms, restrictedByEquality);
    }

    /** GROUP BY may skip the key columns that the query restricts to one value. */
    public static Selection compile(Select select, Table table, TermCompiler terms, Set<Column> restrictedByEquality) {
        return new Selection(select, table, terms, restrictedByEquality);
    }

    private static List<Select.Selector> everything(Table table) {
        return table.columns().stream()
                .map(column -> new Select.Selector(new Expression.ColumnName(column.name()), null))
                .toList();
    }

    public List<ColumnSpec> columns() {
        return columns;
    }

    /** The table's columns that the selectors read. */
    public List<Column> inputs() {
        return inputs;
    }

    /** Whether it has aggregates or GROUP BY. */
    public boolean folds() {
        return grouping != null || !aggregates.isEmpty();
    }

    public boolean isGrouped() {
        return grouping != null;
    }

    /** The aggregates, if the storage nodes can compute them all. */
    public List<AggregateCall> pushedDown() {
        List<AggregateCall> calls = aggregates.stream()
                .map(Aggregate::call)
                .filter(Objects::nonNull)
                .toList();
        return grouping == null && calls.size() == aggregates.size() ? calls : List.of();
    }

    public byte[] @Nullable [] project(Row row, Bindings bindings) {
        return evaluate(Selector.Input.of(row, bindings));
    }

    public boolean sameGroup(Row first, Row row, Bindings bindings) {
        return grouping == null || grouping.same(first, row, bindings);
    }

    public Group startGroup(Bindings bindings) {
        return new Group(this, aggregates, bindings);
    }

    byte[] @Nullable [] evaluate(Selector.Input input) {
        byte[] @Nullable [] values = Selector.evaluateAll(selectors, input);
        return json ? new byte[][] {asJson(values)} : values;
    }

    private byte[] asJson(byte[] @Nullable [] values) {
        StringJoiner object = new StringJoiner(", ", "{", "}");
        for (int i = 0; i < values.length; i++) {
            ColumnSpec column = selected.get(i);
            object.add(ValueJson.quote(ValueJson.keyOf(column.name())) + ": "
                    + ValueJson.toJson(column.type(), values[i]));
        }
        return Values.ofText(object.toString());
    }
}
