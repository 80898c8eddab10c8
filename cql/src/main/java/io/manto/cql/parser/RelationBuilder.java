package io.manto.cql.parser;

import static io.manto.cql.parser.Names.each;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.manto.cql.parser.CqlGrammarParser.ConditionContext;
import io.manto.cql.parser.CqlGrammarParser.ConjunctionContext;
import io.manto.cql.parser.CqlGrammarParser.DisjunctionContext;
import io.manto.cql.parser.CqlGrammarParser.RelationContext;
import io.manto.cql.syntax.Condition;
import io.manto.cql.syntax.Expression;
import io.manto.cql.syntax.Relation;
import io.manto.cql.syntax.Relation.Operator;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds WHERE and IF clauses, with their chains flat. */
final class RelationBuilder {
    private static final Map<String, Operator> OPERATORS =
            Maps.uniqueIndex(EnumSet.allOf(Operator.class), Operator::symbol);

    private final ExpressionBuilder expressions;

    RelationBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    List<Relation> where(@Nullable DisjunctionContext context) {
        if (context == null) {
            return List.of();
        }
        Relation relation = disjunction(context);
        return relation instanceof Relation.And and ? and.operands() : List.of(relation);
    }

    @Nullable
    Condition condition(@Nullable ConditionContext context) {
        if (context == null) {
            return null;
        }
        return context.ifExists() != null
                ? new Condition.Exists()
                : new Condition.Columns(each(context.conjunction().relation(), this::columnCondition));
    }

    private Relation columnCondition(RelationContext context) {
        boolean onColumn = context.subject() != null && context.subject().columnPart() != null;
        boolean comparison =
                context.operator != null && !Tokens.keyword(context.operator).equals("LIKE");
        if (!onColumn || !(comparison || context.in != null)) {
            throw SyntaxErrors.at(context, "a condition tests one column with =, !=, <, <=, >, >=, IN or CONTAINS");
        }
        return relation(context);
    }

    private Relation disjunction(DisjunctionContext context) {
        List<Relation> operands = new ArrayList<>();
        for (ConjunctionContext conjunction : context.conjunction()) {
            Relation operand = conjunction(conjunction);
            operands.addAll(operand instanceof Relation.Or or ? or.operands() : List.of(operand));
        }
        return operands.size() == 1 ? operands.get(0) : new Relation.Or(List.copyOf(operands));
    }

    private Relation conjunction(ConjunctionContext context) {
        List<Relation> operands = new ArrayList<>();
        for (RelationContext relation : context.relation()) {
            Relation operand = relation(relation);
            operands.addAll(operand instanceof Relation.And and ? and.operands() : List.of(operand));
        }
        return operands.size() == 1 ? operands.get(0) : new Relation.And(List.copyOf(operands));
    }

    private Relation relation(RelationContext context) {
        if (context.subject() == null) {
            return disjunction(context.disjunction());
        }
        Expression subject = expressions.subject(context.subject());
        List<Expression> values = each(context.expression(), expressions::term);
        if (context.operator != null) {
            Operator operator = context.KEY_FLAG() != null
                    ? Operator.CONTAINS_KEY
                    : requireNonNull(OPERATORS.get(Tokens.keyword(context.operator)));
            return new Relation.Comparison(subject, operator, values.get(0));
        }
        if (context.in != null) {
            boolean negated = context.negated != null;
            return context.marker() == null
                    ? new Relation.In(subject, negated, values)
                    : new Relation.InMarker(subject, negated, expressions.marker(context.marker()));
        }
        return context.between != null
                ? new Relation.Between(subject, values.get(0), values.get(1))
                : new Relation.IsNotNull(subject);
    }
}
