package io.manto.cql.parser;

import static io.manto.cql.parser.Names.each;
import static io.manto.cql.parser.Names.name;

import com.google.common.base.Ascii;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.cql.parser.CqlGrammarParser.AccessContext;
import io.manto.cql.parser.CqlGrammarParser.CallContext;
import io.manto.cql.parser.CqlGrammarParser.ColumnPartContext;
import io.manto.cql.parser.CqlGrammarParser.EntryContext;
import io.manto.cql.parser.CqlGrammarParser.ExpressionContext;
import io.manto.cql.parser.CqlGrammarParser.IntegerContext;
import io.manto.cql.parser.CqlGrammarParser.MarkerContext;
import io.manto.cql.parser.CqlGrammarParser.NameContext;
import io.manto.cql.parser.CqlGrammarParser.OperandContext;
import io.manto.cql.parser.CqlGrammarParser.PrimaryContext;
import io.manto.cql.parser.CqlGrammarParser.SubjectContext;
import io.manto.cql.syntax.Expression;
import io.manto.cql.syntax.Expression.Literal;
import io.manto.cql.syntax.Name;
import io.manto.cql.syntax.TypeName;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds the expressions of one statement, and numbers their bind markers. Must be called in the order of the text. */
final class ExpressionBuilder {
    private static final Name TOKEN = new Name(null, "token");
    private static final Name CAST = new Name(null, "cast");
    private static final Name COUNT = new Name(null, "count");
    private static final Set<String> NO_FUNCTIONS = Set.of("cast", "distinct", "json");
    private static final Set<String> ONLY_SELECTORS = Set.of("ttl", "writetime", "maxwritetime");

    private int bindMarkers;
    private int depth;
    private boolean columnsAllowed;

    int bindMarkers() {
        return bindMarkers;
    }

    Expression selector(ExpressionContext context) {
        columnsAllowed = true;
        Expression selector = expression(context);
        columnsAllowed = false;
        return selector;
    }

    Expression term(ExpressionContext context) {
        return expression(context);
    }

    /** The part of a chain from one operand up to, but without, another. */
    Expression term(ExpressionContext context, int from, int to) {
        return chain(context.operand().subList(from, to), context.operators.subList(from, to - 1));
    }

    Expression.BindMarker marker(MarkerContext context) {
        return new Expression.BindMarker(bindMarkers++, context.name() == null ? null : name(context.name()));
    }

    Expression integer(IntegerContext context) {
        return context.marker() != null ? marker(context.marker()) : literal(context.getStart());
    }

    /** A column, or an element or field of one. */
    Expression columnPart(ColumnPartContext context) {
        Expression column = new Expression.ColumnName(name(context.columnName));
        if (context.expression() != null) {
            return new Expression.ElementAccess(column, term(context.expression()));
        }
        return context.fieldName == null ? column : new Expression.FieldAccess(column, name(context.fieldName));
    }

    Expression subject(SubjectContext context) {
        if (context.columnPart() != null) {
            return columnPart(context.columnPart());
        }
        List<Expression> columns = each(context.names().name(), column -> new Expression.ColumnName(name(column)));
        return context.token == null
                ? new Expression.TupleLiteral(columns)
                : new Expression.FunctionCall(TOKEN, columns);
    }

    static Literal literal(Token token) {
        String text = token.getText();
        return switch (token.getType()) {
            case CqlGrammarLexer.STRING -> new Literal(Literal.Kind.STRING, Tokens.unquote(text));
            case CqlGrammarLexer.INTEGER -> new Literal(Literal.Kind.INTEGER, text);
            case CqlGrammarLexer.FLOAT -> new Literal(Literal.Kind.FLOAT, text);
            case CqlGrammarLexer.NOT_FINITE ->
                new Literal(
                        Literal.Kind.FLOAT,
                        (text.startsWith("-") ? "-" : "")
                                + (Tokens.keyword(token).endsWith("NAN") ? "NaN" : "Infinity"));
            case CqlGrammarLexer.BOOLEAN -> new Literal(Literal.Kind.BOOLEAN, Ascii.toLowerCase(text));
            case CqlGrammarLexer.UUID -> new Literal(Literal.Kind.UUID, text);
            case CqlGrammarLexer.HEX -> new Literal(Literal.Kind.HEX, text);
            case CqlGrammarLexer.DURATION, CqlGrammarLexer.ISO_DURATION -> new Literal(Literal.Kind.DURATION, text);
            default -> Literal.NULL;
        };
    }

    /** The column that an operand consists of, if it is nothing more. */
    static @Nullable String bareColumn(OperandContext context) {
        return context.getChildCount() == 1
                        && context.primary().getChildCount() == 1
                        && context.primary().getChild(0) instanceof NameContext column
                ? name(column)
                : null;
    }

    private Expression expression(ExpressionContext context) {
        return chain(context.operand(), context.operators);
    }

    private Expression chain(List<OperandContext> operands, List<Token> operators) {
        descend(operands.size());
        Expression sum = null;
        char pendingSign = '+';
        Expression product = operand(operands.get(0));
        for (int i = 0; i < operators.size(); i++) {
            char operator = operators.get(i).getText().charAt(0);
            Expression next = operand(operands.get(i + 1));
            if (operator == '+' || operator == '-') {
                sum = sum == null ? product : new Expression.Arithmetic(sum, pendingSign, product);
                pendingSign = operator;
                product = next;
            } else {
                product = new Expression.Arithmetic(product, operator, next);
            }
        }
        depth -= operands.size();
        return sum == null ? product : new Expression.Arithmetic(sum, pendingSign, product);
    }

    private void descend(int levels) {
        depth += levels;
        if (depth > Limits.EXPRESSION_DEPTH) {
            throw ErrorCode.INVALID.exception(
                    "An expression has more than %d operators and brackets around one value", Limits.EXPRESSION_DEPTH);
        }
    }

    private Expression operand(OperandContext context) {
        Expression value = primary(context.primary());
        if (context.type() != null) {
            value = new Expression.TypeHint(Names.type(context.type()), value);
        }
        return context.negated == null ? value : new Expression.Negation(value);
    }

    private Expression primary(PrimaryContext context) {
        if (context.getChild(0) instanceof MarkerContext marker) {
            return marker(marker);
        }
        if (context.open == null && context.call() == null && context.name() == null) {
            return literal(context.getStart());
        }
        List<AccessContext> accesses = context.access();
        descend(accesses.size());
        Expression value = context.open != null ? bracketed(context) : callOrColumn(context);
        for (AccessContext access : accesses) {
            value = access(value, access);
        }
        depth -= accesses.size();
        return value;
    }

    private Expression callOrColumn(PrimaryContext context) {
        if (context.call() != null) {
            return call(context.call());
        }
        String column = name(context.name());
        requireSelector(context, "'" + column + "' is a name, where a value is expected. Strings go in single quotes");
        return new Expression.ColumnName(column);
    }

    private Expression bracketed(PrimaryContext context) {
        return switch (context.open.getText()) {
            case "[" -> new Expression.ListLiteral(each(context.expression(), this::expression));
            case "{" -> braces(context.entry());
            default -> {
                Expression tuple = new Expression.TupleLiteral(each(context.expression(), this::expression));
                yield context.name() == null ? tuple : field(tuple, context.name());
            }
        };
    }

    private Expression braces(List<EntryContext> entries) {
        boolean pairs = !entries.isEmpty() && entries.get(0).value != null;
        boolean fields = pairs;
        for (EntryContext entry : entries) {
            if (pairs != (entry.value != null)) {
                throw SyntaxErrors.at(entry, "braces hold either values or key: value pairs, not both");
            }
            fields = fields && entry.key.operators.isEmpty() && bareColumn(entry.key.operand(0)) != null;
        }
        if (fields) {
            return new Expression.UserTypeLiteral(each(entries, this::userTypeField));
        }
        return pairs
                ? new Expression.MapLiteral(each(
                        entries,
                        entry -> new Expression.MapLiteral.Entry(expression(entry.key), expression(entry.value))))
                : new Expression.SetLiteral(each(entries, entry -> expression(entry.key)));
    }

    private Expression.UserTypeLiteral.Field userTypeField(EntryContext entry) {
        return new Expression.UserTypeLiteral.Field(
                name(entry.key.operand(0).primary().name()), expression(entry.value));
    }

    private Expression access(Expression value, AccessContext context) {
        if (context.name() != null) {
            return field(value, context.name());
        }
        requireSelector(context, "only a selector can take elements of a value");
        if (context.range == null) {
            return new Expression.ElementAccess(value, key(context.from));
        }
        return new Expression.SliceAccess(
                value, context.from == null ? null : key(context.from), context.to == null ? null : key(context.to));
    }

    /** What stands in square brackets is a term, even inside a selector. */
    private Expression key(ExpressionContext context) {
        columnsAllowed = false;
        Expression key = expression(context);
        columnsAllowed = true;
        return key;
    }

    private Expression field(Expression value, NameContext field) {
        requireSelector(field, "only a selector can take a field of a value");
        return new Expression.FieldAccess(value, name(field));
    }

    private Expression call(CallContext context) {
        Name function = context.qualifiedName() == null ? TOKEN : Names.qualified(context.qualifiedName());
        if (context.star != null) {
            if (!function.equals(COUNT) || !columnsAllowed) {
                throw SyntaxErrors.at(context.star, "* is an argument only in the selector count(*)");
            }
            return new Expression.CountRows();
        }
        if (context.type() == null) {
            if (NO_FUNCTIONS.contains(function.name())
                    || (!columnsAllowed && ONLY_SELECTORS.contains(function.name()))) {
                throw SyntaxErrors.at(
                        context, "no viable alternative at input: " + function.name() + " cannot be called here");
            }
            return new Expression.FunctionCall(function, each(context.expression(), this::expression));
        }
        if (!function.equals(CAST) || !(Names.type(context.type()) instanceof TypeName.Scalar type)) {
            throw SyntaxErrors.at(context.type(), "AS belongs in CAST(value AS type), with a scalar type");
        }
        return new Expression.Cast(expression(context.expression(0)), type);
    }

    private void requireSelector(ParserRuleContext context, String cause) {
        if (!columnsAllowed) {
            throw SyntaxErrors.at(context, "no viable alternative at input: " + cause);
        }
    }
}
