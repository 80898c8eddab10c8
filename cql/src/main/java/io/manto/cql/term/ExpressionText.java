package io.manto.cql.term;

import io.manto.core.type.Identifiers;
import io.manto.core.type.ValueText;
import io.manto.cql.syntax.Expression;

/** Names a term in an error message: a constant by its text, and any other by its outline. */
final class ExpressionText {
    private ExpressionText() {}

    static String excerpt(Expression expression) {
        if (expression instanceof Expression.Literal literal) {
            String text = ValueText.excerpt(literal.text());
            return literal.kind() == Expression.Literal.Kind.STRING ? Identifiers.quoteString(text) : text;
        }
        return expression instanceof Expression.BindMarker ? "?" : "...";
    }
}
