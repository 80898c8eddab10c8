package io.manto.cql.term;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.error.ErrorCode.SYNTAX;

import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.cql.function.Argument;
import io.manto.cql.function.Fit;
import io.manto.cql.function.ScalarFunction;
import io.manto.cql.syntax.Expression;
import io.manto.cql.syntax.Name;
import io.manto.cql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;

/** Compiles the terms of one statement on one table. Whatever does not depend on the execution is worked out here. */
public final class TermCompiler {
    private static final Expression CURRENT_TIMESTAMP =
            new Expression.FunctionCall(new Name(null, "current_timestamp"), List.of());

    private final Schema schema;
    private final Table table;
    private final BindVariables variables;
    private final Typing typing;

    public TermCompiler(Schema schema, Table table, BindVariables variables) {
        this.schema = schema;
        this.table = table;
        this.variables = variables;
        this.typing = new Typing(table, this::resolve);
    }

    /** The term, or {@code INVALID} if the receiver cannot take it. */
    public Term compile(Expression written, Receiver receiver) {
        Expression expression = Typing.withoutParentheses(written, receiver.type());
        if (expression instanceof Expression.BindMarker marker) {
            return variables.add(marker, table, receiver);
        }
        if (expression instanceof Expression.Literal literal) {
            return receiver.type() == ScalarType.TIMESTAMP && literal.text().equalsIgnoreCase("now")
                    ? compile(CURRENT_TIMESTAMP, receiver)
                    : Literals.compile(literal, receiver);
        }
        if (expression instanceof Expression.TypeHint hint) {
            return compileHint(hint, receiver);
        }
        List<Expression> operands = Typing.operandsOf(expression);
        if (operands != null) {
            return compileCall(typing.function(expression, operands, receiver.type()), operands, receiver);
        }
        CompositeLiteral literal = CompositeLiteral.match(expression, receiver);
        if (literal == null) {
            throw SYNTAX.exception("Expected a value for %s, but found a column: text needs 'quotes'", receiver.name());
        }
        return compileComposite(literal);
    }

    /** {@code IN (values)}, where each value goes to the receiver. */
    public TermList compileIn(List<Expression> values, Receiver receiver) {
        return new TermList.Listed(
                values.stream().map(value -> compile(value, receiver)).toList());
    }

    /** {@code IN ?}, where each element of the bound list goes to the receiver. */
    public TermList compileIn(Expression.BindMarker marker, Receiver receiver) {
        return new TermList.Bound(receiver.name(), variables.add(marker, table, receiver.in()));
    }

    /** A term as the argument of a function, for choosing an overload. */
    public Argument argument(Expression expression) {
        return typing.argument(expression);
    }

    /** A type as written in this statement. User types are those of the table's keyspace. */
    public CqlType resolve(TypeName name) {
        return TypeResolver.resolve(schema, table.keyspace(), name);
    }

    private Term compileHint(Expression.TypeHint hint, Receiver receiver) {
        CqlType hinted = resolve(hint.type());
        if (typing.fit(hint.value(), hinted) == Fit.NONE) {
            throw INVALID.exception("Cannot cast value %s to type %s", argument(hint.value()), hinted.toCql());
        }
        if (Fit.of(hinted, receiver.type()) == Fit.NONE) {
            throw INVALID.exception(
                    "Cannot assign value %s to %s of type %s",
                    argument(hint), receiver.name(), receiver.type().toCql());
        }
        return compile(hint.value(), receiver);
    }

    private Term compileCall(ScalarFunction function, List<Expression> operands, Receiver receiver) {
        if (Fit.of(function.returnType(), receiver.type()) == Fit.NONE) {
            throw INVALID.exception(
                    "Type error: cannot assign result of function system.%s (type %s) to %s (type %s)",
                    function.name(),
                    function.returnType().toCql(),
                    receiver.name(),
                    receiver.type().toCql());
        }
        List<Term> arguments = new ArrayList<>(operands.size());
        for (int i = 0; i < operands.size(); i++) {
            arguments.add(compile(operands.get(i), Receiver.ofArgument(function, i)));
        }
        Term call = new Application(function, arguments, receiver.type());
        return function.pure() ? foldIfConstant(call, arguments) : call;
    }

    private Term compileComposite(CompositeLiteral literal) {
        Receiver receiver = literal.receiver();
        List<Term> parts = new ArrayList<>(literal.parts().size());
        for (int i = 0; i < literal.parts().size(); i++) {
            Receiver partReceiver = literal.receiverOf(i);
            if (typing.fit(literal.parts().get(i), partReceiver.type()) == Fit.NONE) {
                throw INVALID.exception(
                        "Invalid %s literal for %s: %s is not of type %s",
                        literal.kind(),
                        receiver.name(),
                        literal.describe(i, argument(literal.parts().get(i))),
                        partReceiver.type().toCql());
            }
            parts.add(compile(literal.parts().get(i), partReceiver));
        }
        Term composition = new Composition(receiver.type(), parts);
        if (receiver.type().isCollection() && composition.hasMarkers()) {
            throw INVALID.exception(
                    "Invalid %s literal for %s: bind variables are not supported inside collection literals",
                    literal.kind(), receiver.name());
        }
        return foldIfConstant(composition, parts);
    }

    private static Term foldIfConstant(Term term, List<Term> parts) {
        return parts.stream().allMatch(Constant.class::isInstance) ? new Constant(term.evaluate(Bindings.NONE)) : term;
    }
}
