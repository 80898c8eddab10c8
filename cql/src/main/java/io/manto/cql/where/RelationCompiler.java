package io.manto.cql.where;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.error.ErrorCode.SYNTAX;

import io.manto.core.predicate.Operator;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import io.manto.core.type.MapType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.TupleType;
import io.manto.cql.syntax.Expression;
import io.manto.cql.syntax.Relation;
import io.manto.cql.term.Receiver;
import io.manto.cql.term.TermCompiler;
import io.manto.cql.term.TermList;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Checks each relation on its own against its columns' types. */
final class RelationCompiler {
    private final Table table;
    private final TermCompiler terms;

    RelationCompiler(Table table, TermCompiler terms) {
        this.table = table;
        this.terms = terms;
    }

    List<Restriction> compile(List<Relation> relations) {
        return relations.stream().map(this::compile).toList();
    }

    private Restriction compile(Relation relation) {
        if (relation instanceof Relation.And and) {
            return new Restriction.And(compile(and.operands()));
        }
        if (relation instanceof Relation.Or or) {
            return new Restriction.Or(compile(or.operands()));
        }
        if (relation instanceof Relation.Comparison comparison) {
            return compare(comparison.subject(), comparison.operator(), comparison.value());
        }
        if (relation instanceof Relation.Between between) {
            return new Restriction.And(List.of(
                    compare(between.subject(), Relation.Operator.GREATER_OR_EQUAL, between.low()),
                    compare(between.subject(), Relation.Operator.LESS_OR_EQUAL, between.high())));
        }
        if (relation instanceof Relation.In in) {
            if (in.values().size() == 1 && !in.negated()) {
                if (!(in.subject() instanceof Expression.TupleLiteral)) {
                    wholeValue(column(in.subject(), "IN"), "IN");
                }
                return compare(
                        in.subject(), Relation.Operator.EQUAL, in.values().get(0));
            }
            if (in.subject() instanceof Expression.TupleLiteral tuple) {
                in.values().forEach(value -> checkArity(tuple, value));
            }
            return in(in.subject(), in.negated(), receiver -> terms.compileIn(in.values(), receiver));
        }
        if (relation instanceof Relation.InMarker in) {
            return in(in.subject(), in.negated(), receiver -> terms.compileIn(in.marker(), receiver));
        }
        return new Restriction.NotNull(column(((Relation.IsNotNull) relation).subject(), "IS NOT NULL"));
    }

    private Restriction compare(Expression subject, Relation.Operator operator, Expression value) {
        if (operator == Relation.Operator.CONTAINS || operator == Relation.Operator.CONTAINS_KEY) {
            return contains(column(subject, operator.symbol()), operator == Relation.Operator.CONTAINS_KEY, value);
        }
        if (operator == Relation.Operator.LIKE) {
            return like(column(subject, operator.symbol()), value);
        }
        if (subject instanceof Expression.ElementAccess element) {
            return mapEntry(element, operator, value);
        }
        Operator comparison = Operator.valueOf(operator.name());
        if (subject instanceof Expression.TupleLiteral tuple) {
            checkArity(tuple, value);
            List<Column> columns = clusteringColumns(tuple);
            if (columns.size() == 1 && value instanceof Expression.TupleLiteral single) {
                Restriction plain = compare(
                        tuple.elements().get(0), operator, single.elements().get(0));
                return comparison.isRange() && plain instanceof Restriction.Comparison bound
                        ? new Restriction.Comparison(
                                bound.column(), comparison, new TupleField(bound.column(), bound.value()))
                        : plain;
            }
            return new Restriction.TupleComparison(columns, comparison, terms.compile(value, Receiver.of(columns)));
        }
        if (subject instanceof Expression.FunctionCall token) {
            checkTokenArguments(token);
            return new Restriction.Token(
                    comparison, terms.compile(value, new Receiver("partition key token", ScalarType.BIGINT)));
        }
        Column column = column(subject, operator.symbol());
        if (comparison.isRange() && column.type().referencesDuration()) {
            throw INVALID.exception("Slice restrictions are not supported on %s", durationHolder(column.type()));
        }
        return new Restriction.Comparison(
                column, comparison, terms.compile(value, wholeValue(column, operator.symbol())));
    }

    private Restriction in(Expression subject, boolean negated, Function<Receiver, TermList> values) {
        if (subject instanceof Expression.TupleLiteral tuple) {
            List<Column> columns = clusteringColumns(tuple);
            return new Restriction.TupleIn(columns, negated, values.apply(Receiver.of(columns)));
        }
        String operator = negated ? "NOT IN" : "IN";
        Column column = column(subject, operator);
        return new Restriction.In(column, negated, values.apply(wholeValue(column, operator)));
    }

    private Restriction contains(Column column, boolean key, Expression value) {
        if (key && !(column.type() instanceof MapType)) {
            throw INVALID.exception("Cannot use CONTAINS KEY on non-map column %s", column.name());
        }
        if (!column.type().isCollection()) {
            throw INVALID.exception("Cannot use CONTAINS on non-collection column %s", column.name());
        }
        Receiver collection = Receiver.of(column);
        return new Restriction.Contains(column, key, terms.compile(value, key ? collection.key() : collection.value()));
    }

    private Restriction like(Column column, Expression pattern) {
        if (!(column.type() instanceof ScalarType scalar && scalar.isText())) {
            throw INVALID.exception(
                    "LIKE restriction is only supported on text columns, and %s is %s",
                    column.name(), column.type().toCql());
        }
        return new Restriction.Like(column, terms.compile(pattern, Receiver.of(column)));
    }

    private Restriction mapEntry(Expression.ElementAccess element, Relation.Operator operator, Expression value) {
        Column column = column(element.collection(), operator.symbol());
        if (column.type() instanceof ListType) {
            throw INVALID.exception(
                    "Indexes on list entries (%s[index] = value) are not currently supported.", column.name());
        }
        if (!(column.type() instanceof MapType)) {
            throw INVALID.exception("Column %s cannot be used as a map", column.name());
        }
        if (!column.type().isMultiCell()) {
            throw INVALID.exception(
                    "Map-entry equality predicates on frozen map column %s are not supported", column.name());
        }
        if (operator != Relation.Operator.EQUAL) {
            throw INVALID.exception("Only EQ relations are supported on map entries");
        }
        Receiver map = Receiver.of(column);
        return new Restriction.MapEntry(
                column, terms.compile(element.key(), map.key()), terms.compile(value, map.value()));
    }

    private Column column(Expression subject, String operator) {
        if (subject instanceof Expression.ColumnName name) {
            return table.column(name.name());
        }
        throw SYNTAX.exception("%s in a WHERE clause can only be applied to a whole column", operator);
    }

    private List<Column> clusteringColumns(Expression.TupleLiteral tuple) {
        List<Column> columns = new ArrayList<>();
        for (Expression element : tuple.elements()) {
            Column column = column(element, "A multi-column relation");
            if (column.kind() != Column.Kind.CLUSTERING) {
                throw INVALID.exception(
                        "Multi-column relations can only be applied to clustering columns but was applied to: %s",
                        column.name());
            }
            if (columns.contains(column)) {
                throw INVALID.exception("Column \"%s\" appeared twice in a relation", column.name());
            }
            columns.add(column);
            if (column.position() != columns.get(0).position() + columns.size() - 1) {
                throw INVALID.exception(
                        "Clustering columns must appear in the PRIMARY KEY order in multi-column relations: %s",
                        Restriction.namesOf(columns));
            }
        }
        return List.copyOf(columns);
    }

    private void checkTokenArguments(Expression.FunctionCall token) {
        List<Column> columns = token.arguments().stream()
                .map(argument -> column(argument, "token()"))
                .toList();
        if (!columns.containsAll(table.partitionKey())) {
            throw INVALID.exception(
                    "The token() function must be applied to all partition key components or none of them");
        }
        if (Set.copyOf(columns).size() < columns.size()) {
            throw INVALID.exception("The token() function contains duplicate partition key components");
        }
        if (!table.partitionKey().containsAll(columns)) {
            throw INVALID.exception("The token() function must contains only partition key components");
        }
        if (!columns.equals(table.partitionKey())) {
            throw INVALID.exception(
                    "The token function arguments must be in the partition key order: %s",
                    Restriction.namesOf(table.partitionKey()));
        }
    }

    private static void checkArity(Expression.TupleLiteral columns, Expression value) {
        if (!(value instanceof Expression.TupleLiteral || value instanceof Expression.BindMarker)) {
            throw SYNTAX.exception("A relation on columns in brackets takes values in brackets, or a bind marker");
        }
        if (value instanceof Expression.TupleLiteral tuple
                && tuple.elements().size() != columns.elements().size()) {
            throw INVALID.exception(
                    "Expected %d elements in value tuple, but got %d",
                    columns.elements().size(), tuple.elements().size());
        }
    }

    private static Receiver wholeValue(Column column, String operator) {
        CqlType type = column.type();
        if (type.isMultiCell()) {
            throw type.isCollection()
                    ? INVALID.exception(
                            "Collection column '%s' (%s) cannot be restricted by a '%s' relation",
                            column.name(), type.toCql(), operator)
                    : INVALID.exception(
                            "Non-frozen UDT column '%s' (%s) cannot be restricted by any relation",
                            column.name(), type.toCql());
        }
        return Receiver.of(column);
    }

    private static String durationHolder(CqlType type) {
        if (type instanceof ScalarType) {
            return "duration columns";
        }
        return (type.isCollection() ? "collections" : type instanceof TupleType ? "tuples" : "UDTs")
                + " containing durations";
    }
}
