package io.manto.cql.ddl;

import static io.manto.core.type.Identifiers.quoteIfNeeded;
import static java.util.stream.Collectors.joining;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.type.Identifiers;
import io.manto.cql.syntax.Expression;
import io.manto.cql.syntax.Name;
import io.manto.cql.syntax.Relation;
import io.manto.cql.syntax.TypeName;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Writes a view's WHERE clause as CQL, in Cassandra's layout. */
final class FilterText {
    private final UnaryOperator<String> columnNames;

    FilterText(UnaryOperator<String> columnNames) {
        this.columnNames = columnNames;
    }

    String clause(List<Relation> relations) {
        return join(relations, this::relation, " AND ");
    }

    private String relation(Relation relation) {
        if (relation instanceof Relation.And and) {
            return clause(and.operands());
        } else if (relation instanceof Relation.Or or) {
            return "(" + join(or.operands(), this::relation, " OR ") + ")";
        } else if (relation instanceof Relation.Comparison comparison) {
            return value(comparison.subject()) + " " + comparison.operator().symbol() + " " + value(comparison.value());
        } else if (relation instanceof Relation.In in) {
            return value(in.subject()) + (in.negated() ? " NOT IN (" : " IN (") + values(in.values()) + ")";
        } else if (relation instanceof Relation.Between between) {
            return value(between.subject()) + " BETWEEN " + value(between.low()) + " AND " + value(between.high());
        } else if (relation instanceof Relation.IsNotNull notNull) {
            return value(notNull.subject()) + " IS NOT NULL";
        }
        throw bindMarker();
    }

    private String value(Expression expression) {
        if (expression instanceof Expression.Literal literal) {
            return literal.kind() == Expression.Literal.Kind.STRING
                    ? Identifiers.quoteString(literal.text())
                    : literal.text();
        } else if (expression instanceof Expression.ColumnName column) {
            return quoteIfNeeded(columnNames.apply(column.name()));
        } else if (expression instanceof Expression.ElementAccess element) {
            return value(element.collection()) + "[" + value(element.key()) + "]";
        } else if (expression instanceof Expression.FieldAccess field) {
            return value(field.value()) + "." + quoteIfNeeded(field.field());
        } else if (expression instanceof Expression.TypeHint hint) {
            return "(" + type(hint.type()) + ")" + value(hint.value());
        } else if (expression instanceof Expression.Cast cast) {
            return "CAST(" + value(cast.value()) + " AS " + type(cast.type()) + ")";
        } else if (expression instanceof Expression.FunctionCall call) {
            return call(call);
        } else if (expression instanceof Expression.Arithmetic arithmetic) {
            // The tree keeps the parentheses that were written, so none need be added.
            return value(arithmetic.left()) + " " + arithmetic.operator() + " " + value(arithmetic.right());
        } else if (expression instanceof Expression.Negation negation) {
            return "- " + value(negation.value());
        }
        return composite(expression);
    }

    /** The functions that take no arguments are those that draw on the time or on chance. */
    private String call(Expression.FunctionCall call) {
        if (call.arguments().isEmpty()) {
            throw ErrorCode.INVALID.exception(
                    "Cannot use %s() in the WHERE clause of a materialized view: a filter must always give a row the same answer",
                    name(call.function()));
        }
        return name(call.function()) + "(" + values(call.arguments()) + ")";
    }

    private String composite(Expression expression) {
        if (expression instanceof Expression.TupleLiteral tuple) {
            return "(" + values(tuple.elements()) + ")";
        } else if (expression instanceof Expression.ListLiteral list) {
            return "[" + values(list.elements()) + "]";
        } else if (expression instanceof Expression.SetLiteral set) {
            return "{" + values(set.elements()) + "}";
        } else if (expression instanceof Expression.MapLiteral map) {
            return "{" + join(map.entries(), entry -> value(entry.key()) + ": " + value(entry.value()), ", ") + "}";
        } else if (expression instanceof Expression.UserTypeLiteral user) {
            return "{" + join(user.fields(), field -> quoteIfNeeded(field.name()) + ": " + value(field.value()), ", ")
                    + "}";
        }
        // The parser allows the remaining kinds only in selectors.
        throw bindMarker();
    }

    private String values(List<Expression> expressions) {
        return join(expressions, this::value, ", ");
    }

    private static String type(TypeName type) {
        if (type instanceof TypeName.Scalar scalar) {
            return scalar.name();
        } else if (type instanceof TypeName.ListOf list) {
            return "list<" + type(list.element()) + ">";
        } else if (type instanceof TypeName.SetOf set) {
            return "set<" + type(set.element()) + ">";
        } else if (type instanceof TypeName.MapOf map) {
            return "map<" + type(map.key()) + ", " + type(map.value()) + ">";
        } else if (type instanceof TypeName.TupleOf tuple) {
            return "tuple<" + join(tuple.elements(), FilterText::type, ", ") + ">";
        } else if (type instanceof TypeName.Frozen frozen) {
            return "frozen<" + type(frozen.type()) + ">";
        }
        return name(((TypeName.UserDefined) type).name());
    }

    private static String name(Name name) {
        String keyspace = name.keyspace();
        return (keyspace == null ? "" : quoteIfNeeded(keyspace) + ".") + quoteIfNeeded(name.name());
    }

    private static <T> String join(List<T> parts, Function<T, String> text, String separator) {
        return parts.stream().map(text).collect(joining(separator));
    }

    private static MantoException bindMarker() {
        return ErrorCode.INVALID.exception("Bind variables are not allowed in CREATE MATERIALIZED VIEW statements");
    }
}
