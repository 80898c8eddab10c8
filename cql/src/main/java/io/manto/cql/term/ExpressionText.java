package io.manto.cql.term;

import io.manto.core.type.CqlType;
import io.manto.cql.syntax.Expression;
import io.manto.cql.syntax.TypeName;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An expression as Cassandra prints it, in error messages and in the names of result columns.
 *
 * @param calls spells a call, given the text of its arguments in their parentheses
 */
public record ExpressionText(
        Function<TypeName, CqlType> types, BiFunction<Expression.FunctionCall, String, String> calls) {
    public String of(Expression expression) {
        if (expression instanceof Expression.ColumnName column) {
            return column.name();
        } else if (expression instanceof Expression.Literal literal) {
            return switch (literal.kind()) {
                // Cassandra does not double the quotes inside.
                case STRING -> "'" + literal.text() + "'";
                case NULL -> "NULL";
                default -> literal.text();
            };
        } else if (expression instanceof Expression.BindMarker) {
            return "?";
        } else if (expression instanceof Expression.FunctionCall call) {
            return calls.apply(call, joined("(", call.arguments(), ")"));
        } else if (expression instanceof Expression.TypeHint hint) {
            return "(" + types.apply(hint.type()).toCql() + ')' + of(hint.value());
        } else if (expression instanceof Expression.Cast cast) {
            return "cast(" + of(cast.value()) + " as "
                    + types.apply(cast.type()).toCql() + ')';
        } else if (expression instanceof Expression.Arithmetic arithmetic) {
            return of(arithmetic.left()) + ' ' + arithmetic.operator() + ' ' + of(arithmetic.right());
        } else if (expression instanceof Expression.Negation negation) {
            return '-' + of(negation.value());
        } else if (expression instanceof Expression.FieldAccess access) {
            return of(access.value()) + '.' + access.field();
        } else if (expression instanceof Expression.ElementAccess access) {
            return of(access.collection()) + '[' + of(access.key()) + ']';
        } else if (expression instanceof Expression.SliceAccess slice) {
            return of(slice.collection()) + '[' + ofEnd(slice.from()) + ".." + ofEnd(slice.to()) + ']';
        } else if (expression instanceof Expression.ListLiteral list) {
            return joined("[", list.elements(), "]");
        } else if (expression instanceof Expression.SetLiteral set) {
            return joined("{", set.elements(), "}");
        } else if (expression instanceof Expression.TupleLiteral tuple) {
            return joined("(", tuple.elements(), ")");
        } else if (expression instanceof Expression.MapLiteral map) {
            return braced(map.entries().stream().map(entry -> of(entry.key()) + ": " + of(entry.value())));
        } else if (expression instanceof Expression.UserTypeLiteral literal) {
            return braced(literal.fields().stream().map(field -> field.name() + ": " + of(field.value())));
        }
        return "count";
    }

    private String ofEnd(@Nullable Expression end) {
        return end == null ? "" : of(end);
    }

    private String joined(String open, List<Expression> parts, String close) {
        return parts.stream().map(this::of).collect(Collectors.joining(", ", open, close));
    }

    private static String braced(Stream<String> entries) {
        return entries.collect(Collectors.joining(", ", "{", "}"));
    }
}
