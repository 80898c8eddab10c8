package io.manto.cql.syntax;

import java.util.List;

/**
 * A node of a WHERE or IF clause. A clause is a list of relations that must all hold, with no {@link And} directly in
 * it. Chains are flat: an {@link Or} has no {@code Or} among its operands, nor an {@code And} an {@code And}.
 *
 * <p>A subject is a {@code ColumnName}, a {@code TupleLiteral} of column names, a {@code FunctionCall} of {@code token}
 * on column names, or an {@code ElementAccess} or {@code FieldAccess} on a column name. An IF clause has no {@code Or},
 * tuple or token.
 */
public sealed interface Relation {
    record And(List<Relation> operands) implements Relation {}

    record Or(List<Relation> operands) implements Relation {}

    record Comparison(Expression subject, Operator operator, Expression value) implements Relation {}

    /** {@code subject [NOT] IN (values)}; there may be no values. */
    record In(Expression subject, boolean negated, List<Expression> values) implements Relation {}

    /** {@code subject [NOT] IN ?}, where a list is bound. */
    record InMarker(Expression subject, boolean negated, Expression.BindMarker marker) implements Relation {}

    /** Both ends are included. */
    record Between(Expression subject, Expression low, Expression high) implements Relation {}

    record IsNotNull(Expression subject) implements Relation {}

    /** The operator of a comparison. */
    enum Operator {
        EQUAL("="),
        NOT_EQUAL("!="),
        LESS("<"),
        LESS_OR_EQUAL("<="),
        GREATER(">"),
        GREATER_OR_EQUAL(">="),
        CONTAINS("CONTAINS"),
        CONTAINS_KEY("CONTAINS KEY"),
        LIKE("LIKE");

        private final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }
    }
}
