package io.manto.cql.write;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.command.Condition;
import io.manto.core.key.RowKey;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.ScalarType;
import io.manto.cql.syntax.Condition.Columns;
import io.manto.cql.syntax.Condition.Exists;
import io.manto.cql.syntax.Expression;
import io.manto.cql.syntax.Relation;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.TermCompiler;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A compiled IF clause, or the lack of one.
 *
 * @param existence whether the row must exist or must not; null if that is not asked
 * @param conditions those on regular columns first, which is the order in which a failure reports them
 */
record IfClause(int tableId, @Nullable Boolean existence, List<ColumnCondition> conditions) {
    static IfClause compile(Table table, io.manto.cql.syntax.@Nullable Condition clause, TermCompiler terms) {
        if (!(clause instanceof Columns columns)) {
            return new IfClause(table.id(), clause == null ? null : clause instanceof Exists, List.of());
        }
        List<ColumnCondition> conditions = columns.relations().stream()
                .map(relation -> compile(table, relation, terms))
                .sorted(Comparator.comparing(condition -> condition.column().isStatic()))
                .toList();
        return new IfClause(table.id(), null, conditions);
    }

    /** The column that a condition or a deletion names, whole or by an element or field. */
    static String columnNameOf(Expression part) {
        if (part instanceof Expression.ElementAccess element) {
            return columnNameOf(element.collection());
        }
        return part instanceof Expression.FieldAccess field
                ? columnNameOf(field.value())
                : ((Expression.ColumnName) part).name();
    }

    boolean isEmpty() {
        return existence == null && conditions.isEmpty();
    }

    boolean hasRegularColumns() {
        return !conditions.isEmpty() && !conditions.get(0).column().isStatic();
    }

    void addTo(Changes changes, RowKey key, Bindings bindings) {
        if (existence != null) {
            changes.add(new Condition.Exists(tableId, key, existence), 0);
        }
        for (int i = 0; i < conditions.size(); i++) {
            ColumnCondition condition = conditions.get(i);
            RowKey row = condition.column().isStatic() ? RowKey.ofStatic(key.partitionPrefix()) : key;
            condition.binder().addTo(changes, row, bindings);
        }
    }

    private static ColumnCondition compile(Table table, Relation relation, TermCompiler terms) {
        if (relation instanceof Relation.Comparison comparison) {
            return subject(table, comparison.subject(), terms).compare(comparison.operator(), comparison.value());
        }
        if (relation instanceof Relation.In in && !in.negated()) {
            ConditionSubject subject = subject(table, in.subject(), terms);
            return subject.in(terms.compileIn(in.values(), subject.receiver()));
        }
        if (relation instanceof Relation.InMarker in && !in.negated()) {
            ConditionSubject subject = subject(table, in.subject(), terms);
            return subject.in(terms.compileIn(in.marker(), subject.receiver()));
        }
        throw INVALID.exception("A condition can only use =, !=, <, <=, >, >=, IN, CONTAINS and CONTAINS KEY");
    }

    private static ConditionSubject subject(Table table, Expression part, TermCompiler terms) {
        Column column = table.column(columnNameOf(part));
        if (column.isPrimaryKey()) {
            throw INVALID.exception("PRIMARY KEY column '%s' cannot have IF conditions", column.name());
        }
        if (column.type() == ScalarType.COUNTER) {
            throw INVALID.exception("Conditions on counters are not supported");
        }
        return ConditionSubject.of(table.id(), column, part, terms);
    }
}
