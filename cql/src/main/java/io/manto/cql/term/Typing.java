package io.manto.cql.term;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.error.MantoException;
import io.manto.core.schema.Table;
import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import io.manto.core.type.MapType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.SetType;
import io.manto.core.type.TupleType;
import io.manto.core.type.ValueText;
import io.manto.cql.function.Argument;
import io.manto.cql.function.Casts;
import io.manto.cql.function.Fit;
import io.manto.cql.function.Functions;
import io.manto.cql.function.Operators;
import io.manto.cql.function.ScalarFunction;
import io.manto.cql.syntax.Expression;
import io.manto.cql.syntax.TypeName;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Which types a term could take, and which overload each call in it means. Nothing is compiled or evaluated here. */
final class Typing {
    private final Table table;
    private final Function<TypeName, CqlType> types;
    /** Every overload asks about every argument, so without remembered answers nested calls take exponential time. */
    private final IdentityHashMap<Expression, TermArgument> arguments = new IdentityHashMap<>();

    Typing(Table table, Function<TypeName, CqlType> types) {
        this.table = table;
        this.types = types;
    }

    /** Parentheses around one value make a tuple only where a tuple is expected. */
    static Expression withoutParentheses(Expression expression, @Nullable CqlType expected) {
        return expression instanceof Expression.TupleLiteral tuple
                        && tuple.elements().size() == 1
                        && !(expected instanceof TupleType)
                ? withoutParentheses(tuple.elements().get(0), expected)
                : expression;
    }

    /** What a call, cast or operator is applied to; null for any other expression. */
    static @Nullable List<Expression> operandsOf(Expression expression) {
        if (expression instanceof Expression.FunctionCall call) {
            return call.arguments();
        }
        if (expression instanceof Expression.Arithmetic arithmetic) {
            return List.of(arithmetic.left(), arithmetic.right());
        }
        if (expression instanceof Expression.Negation negation) {
            return List.of(negation.value());
        }
        return expression instanceof Expression.Cast cast ? List.of(cast.value()) : null;
    }

    Argument argument(Expression expression) {
        return arguments.computeIfAbsent(expression, TermArgument::new);
    }

    ScalarFunction function(Expression expression, List<Expression> operands, @Nullable CqlType expected) {
        List<Argument> given = operands.stream().map(this::argument).toList();
        if (expression instanceof Expression.FunctionCall call) {
            return Functions.resolve(call.function(), given, expected, table);
        }
        if (expression instanceof Expression.Arithmetic arithmetic) {
            return Operators.resolve(arithmetic.operator(), given.get(0), given.get(1), expected);
        }
        if (expression instanceof Expression.Cast cast) {
            if (!(types.apply(cast.type()) instanceof ScalarType type)) {
                throw INVALID.exception(
                        "%s cannot be cast to %s", given.get(0), cast.type().name());
            }
            return Casts.resolve(given.get(0), type);
        }
        return Operators.negation(given.get(0), expected);
    }

    Fit fit(Expression written, CqlType type) {
        Expression expression = withoutParentheses(written, type);
        if (expression instanceof Expression.Literal literal) {
            return Literals.fit(literal, type);
        }
        return argument(expression).fit(type);
    }

    private Fit computeFit(Expression written, CqlType type) {
        Expression expression = withoutParentheses(written, type);
        if (expression instanceof Expression.Literal literal) {
            return Literals.fit(literal, type);
        }
        if (expression instanceof Expression.TypeHint hint) {
            return Fit.of(types.apply(hint.type()), type);
        }
        List<Expression> operands = operandsOf(expression);
        if (operands == null) {
            return compositeFit(expression, type);
        }
        try {
            Fit fit = Fit.of(function(expression, operands, type).returnType(), type);
            // 1 / 2 can be made to give any type of number, but only the int that it gives by itself is exact.
            CqlType natural = fit == Fit.EXACT ? argument(expression).naturalType() : null;
            return natural != null && Fit.of(natural, type) != Fit.EXACT ? Fit.WEAK : fit;
        } catch (MantoException e) {
            // The call is let through, so that compiling it reports what is wrong with it.
            return Fit.WEAK;
        }
    }

    private Fit compositeFit(Expression expression, CqlType type) {
        CompositeLiteral literal;
        try {
            literal = CompositeLiteral.match(expression, new Receiver("", type));
        } catch (MantoException e) {
            return Fit.NONE;
        }
        if (literal == null || literal.parts().isEmpty()) {
            return Fit.WEAK;
        }
        Fit fit = Fit.EXACT;
        for (int i = 0; i < literal.parts().size() && fit != Fit.NONE; i++) {
            fit = fit.and(fit(literal.parts().get(i), literal.receiverOf(i).type()));
        }
        return fit;
    }

    private @Nullable CqlType computeNaturalType(Expression written) {
        Expression expression = withoutParentheses(written, null);
        if (expression instanceof Expression.Literal literal) {
            return Literals.naturalType(literal);
        }
        if (expression instanceof Expression.TypeHint hint) {
            return types.apply(hint.type());
        }
        List<Expression> operands = operandsOf(expression);
        return operands == null
                ? compositeType(expression)
                : function(expression, operands, null).returnType();
    }

    private @Nullable CqlType compositeType(Expression expression) {
        if (expression instanceof Expression.ListLiteral list) {
            CqlType element = commonType(list.elements());
            return element == null ? null : new ListType(element, false);
        }
        if (expression instanceof Expression.SetLiteral set) {
            CqlType element = commonType(set.elements());
            return element == null ? null : new SetType(element, false);
        }
        if (expression instanceof Expression.MapLiteral map) {
            CqlType key = commonType(
                    map.entries().stream().map(Expression.MapLiteral.Entry::key).toList());
            CqlType value = commonType(map.entries().stream()
                    .map(Expression.MapLiteral.Entry::value)
                    .toList());
            return key == null || value == null ? null : new MapType(key, value, false);
        }
        if (expression instanceof Expression.TupleLiteral tuple) {
            List<CqlType> elements = naturalTypes(tuple.elements());
            return elements.size() == tuple.elements().size() ? new TupleType(elements) : null;
        }
        return null;
    }

    /** The one of the elements' own types that all of them fit, if there is such a one. */
    private @Nullable CqlType commonType(List<Expression> elements) {
        List<CqlType> candidates = naturalTypes(elements).stream().distinct().toList();
        return candidates.stream()
                .filter(type -> candidates.stream().allMatch(other -> Fit.of(other, type) != Fit.NONE))
                .map(CqlType::freeze)
                .findFirst()
                .orElse(null);
    }

    private List<CqlType> naturalTypes(List<Expression> expressions) {
        return expressions.stream()
                .map(expression -> argument(expression).naturalType())
                .filter(Objects::nonNull)
                .toList();
    }

    private final class TermArgument implements Argument {
        private final Expression expression;
        private final Map<CqlType, Fit> fits = new HashMap<>();
        private @Nullable CqlType naturalType;

        TermArgument(Expression expression) {
            this.expression = expression;
        }

        @Override
        public Fit fit(CqlType parameterType) {
            return fits.computeIfAbsent(parameterType, type -> computeFit(expression, type));
        }

        @Override
        public @Nullable CqlType naturalType() {
            if (naturalType == null) {
                naturalType = computeNaturalType(expression);
            }
            return naturalType;
        }

        @Override
        public boolean isBindMarker() {
            return expression instanceof Expression.BindMarker;
        }

        @Override
        public String toString() {
            ExpressionText text = new ExpressionText(types, (call, passed) -> call.function() + passed);
            return ValueText.excerpt(text.of(expression));
        }
    }
}
