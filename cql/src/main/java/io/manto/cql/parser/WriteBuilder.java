package io.manto.cql.parser;

import static io.manto.cql.parser.Names.each;
import static io.manto.cql.parser.Names.name;
import static io.manto.cql.parser.Names.names;
import static io.manto.cql.parser.Names.qualified;

import io.manto.cql.parser.CqlGrammarParser.AssignmentContext;
import io.manto.cql.parser.CqlGrammarParser.BatchContext;
import io.manto.cql.parser.CqlGrammarParser.DeleteContext;
import io.manto.cql.parser.CqlGrammarParser.ExpressionContext;
import io.manto.cql.parser.CqlGrammarParser.InsertContext;
import io.manto.cql.parser.CqlGrammarParser.ModificationContext;
import io.manto.cql.parser.CqlGrammarParser.OperandContext;
import io.manto.cql.parser.CqlGrammarParser.UpdateContext;
import io.manto.cql.parser.CqlGrammarParser.UsingContext;
import io.manto.cql.parser.CqlGrammarParser.UsingPartContext;
import io.manto.cql.syntax.Assignment;
import io.manto.cql.syntax.Condition;
import io.manto.cql.syntax.Expression;
import io.manto.cql.syntax.Modification;
import io.manto.cql.syntax.Name;
import io.manto.cql.syntax.Statement;
import io.manto.cql.syntax.Using;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds INSERT, UPDATE, DELETE and BATCH. */
final class WriteBuilder {
    private final ExpressionBuilder expressions;
    private final RelationBuilder relations;

    WriteBuilder(ExpressionBuilder expressions, RelationBuilder relations) {
        this.expressions = expressions;
        this.relations = relations;
    }

    Statement.Batch batch(BatchContext context) {
        Statement.Batch.Kind kind = Statement.Batch.Kind.LOGGED;
        if (context.unlogged != null) {
            kind = Statement.Batch.Kind.UNLOGGED;
        } else if (context.counter != null) {
            kind = Statement.Batch.Kind.COUNTER;
        }
        return new Statement.Batch(kind, using(context.using()), each(context.modification(), this::modification));
    }

    Modification modification(ModificationContext context) {
        if (context.insert() != null) {
            return insert(context.insert());
        }
        return context.update() != null ? update(context.update()) : delete(context.delete());
    }

    private Modification insert(InsertContext context) {
        Name table = qualified(context.qualifiedName());
        Condition condition = context.ifNotExists() == null ? null : new Condition.NotExists();
        if (context.names() != null) {
            List<Expression> values = each(context.expression(), expressions::term);
            return new Modification.Insert(
                    table, names(context.names().name()), values, using(context.using()), condition);
        }
        Expression document = context.marker() != null
                ? expressions.marker(context.marker())
                : ExpressionBuilder.literal(context.STRING().getSymbol());
        return new Modification.InsertJson(table, document, context.unset != null, using(context.using()), condition);
    }

    private Modification update(UpdateContext context) {
        return new Modification.Update(
                qualified(context.qualifiedName()),
                using(context.using()),
                each(context.assignment(), this::assignment),
                relations.where(context.disjunction()),
                relations.condition(context.condition()));
    }

    private Modification delete(DeleteContext context) {
        List<Expression> targets = each(context.columnPart(), expressions::columnPart);
        Using using = using(context.using());
        if (using.ttl() != null) {
            throw SyntaxErrors.at(context.using(), "a DELETE takes USING TIMESTAMP, but no TTL");
        }
        return new Modification.Delete(
                qualified(context.qualifiedName()),
                targets,
                using,
                relations.where(context.disjunction()),
                relations.condition(context.condition()));
    }

    private Using using(@Nullable UsingContext context) {
        if (context == null) {
            return Using.NOTHING;
        }
        Expression timestamp = null;
        Expression ttl = null;
        for (UsingPartContext part : context.usingPart()) {
            if (part.ttl == null) {
                timestamp = expressions.integer(part.integer());
            } else {
                ttl = expressions.integer(part.integer());
            }
        }
        return new Using(timestamp, ttl);
    }

    private Assignment assignment(AssignmentContext context) {
        String column = name(context.columnPart().columnName);
        String operator = context.operator.getText();
        Expression target = expressions.columnPart(context.columnPart());
        boolean whole = target instanceof Expression.ColumnName;
        if (context.INTEGER() != null) {
            return decrement(column, context, whole && operator.equals("="));
        }
        if (whole && operator.equals("=")) {
            return replacementOrUpdate(column, context.expression());
        }
        Expression value = expressions.term(context.expression());
        if (whole) {
            return operator.equals("+=") ? new Assignment.Add(column, value) : new Assignment.Subtract(column, value);
        }
        if (!operator.equals("=")) {
            throw SyntaxErrors.at(context.operator, "an element or a field can only be set with =");
        }
        return target instanceof Expression.ElementAccess element
                ? new Assignment.SetElement(column, element.key(), value)
                : new Assignment.SetField(column, name(context.columnPart().fieldName), value);
    }

    /** In {@code c = c -1} the sign belongs to the number. */
    private static Assignment decrement(String column, AssignmentContext context, boolean plainAssignment) {
        Token number = context.INTEGER().getSymbol();
        ExpressionContext before = context.expression();
        if (!plainAssignment || !number.getText().startsWith("-") || !before.operators.isEmpty()) {
            throw SyntaxErrors.at(number, "mismatched input '" + number.getText() + "' expecting an operator");
        }
        requireSameColumn(column, before.operand(0), "X = X - <value>");
        return new Assignment.Add(column, ExpressionBuilder.literal(number));
    }

    private Assignment replacementOrUpdate(String column, ExpressionContext chain) {
        int last = chain.operators.size();
        if (last > 0 && ExpressionBuilder.bareColumn(chain.operand(0)) != null) {
            String sign = chain.operators.get(0).getText();
            if (sign.equals("+") || sign.equals("-")) {
                requireSameColumn(column, chain.operand(0), "X = X " + sign + " <value>");
                Expression value = expressions.term(chain, 1, last + 1);
                return sign.equals("+") ? new Assignment.Add(column, value) : new Assignment.Subtract(column, value);
            }
        }
        if (last > 0
                && ExpressionBuilder.bareColumn(chain.operand(last)) != null
                && chain.operators.get(last - 1).getText().equals("+")) {
            requireSameColumn(column, chain.operand(last), "X = <value> + X");
            return new Assignment.Prepend(column, expressions.term(chain, 0, last));
        }
        return new Assignment.Replace(column, expressions.term(chain));
    }

    private static void requireSameColumn(String column, OperandContext operand, String form) {
        if (!column.equals(ExpressionBuilder.bareColumn(operand))) {
            throw SyntaxErrors.at(operand, "Only expressions of the form " + form + " are supported.");
        }
    }
}
