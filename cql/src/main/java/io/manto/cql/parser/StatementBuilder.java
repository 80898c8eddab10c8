package io.manto.cql.parser;

import static io.manto.cql.parser.Names.each;
import static io.manto.cql.parser.Names.name;
import static io.manto.cql.parser.Names.qualified;

import io.manto.cql.parser.CqlGrammarParser.BatchContext;
import io.manto.cql.parser.CqlGrammarParser.CheckContext;
import io.manto.cql.parser.CqlGrammarParser.DescribeContext;
import io.manto.cql.parser.CqlGrammarParser.ExplainContext;
import io.manto.cql.parser.CqlGrammarParser.ModificationContext;
import io.manto.cql.parser.CqlGrammarParser.OrderingContext;
import io.manto.cql.parser.CqlGrammarParser.RoleStatementContext;
import io.manto.cql.parser.CqlGrammarParser.SchemaStatementContext;
import io.manto.cql.parser.CqlGrammarParser.SelectContext;
import io.manto.cql.parser.CqlGrammarParser.SelectorContext;
import io.manto.cql.parser.CqlGrammarParser.StatementContext;
import io.manto.cql.parser.CqlGrammarParser.UseContext;
import io.manto.cql.syntax.Describe;
import io.manto.cql.syntax.Ordering;
import io.manto.cql.syntax.Select;
import io.manto.cql.syntax.Statement;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;

/** Builds reads itself, and hands each other family of statements to its builder. */
final class StatementBuilder {
    private final ExpressionBuilder expressions;
    private final RelationBuilder relations;

    StatementBuilder(ExpressionBuilder expressions) {
        this.expressions = expressions;
        this.relations = new RelationBuilder(expressions);
    }

    Statement statement(StatementContext statement) {
        ParseTree context = statement.getChild(0);
        if (context instanceof SelectContext select) {
            return select(select);
        } else if (context instanceof ModificationContext modification) {
            return new WriteBuilder(expressions, relations).modification(modification);
        } else if (context instanceof BatchContext batch) {
            return new WriteBuilder(expressions, relations).batch(batch);
        } else if (context instanceof UseContext use) {
            return new Statement.Use(name(use.name()));
        } else if (context instanceof ExplainContext explain) {
            return new Statement.Explain(explain.analyze != null, select(explain.select()));
        } else if (context instanceof CheckContext check) {
            return new Statement.Check(SchemaBuilder.derived(check.derived()), qualified(check.qualifiedName()));
        } else if (context instanceof SchemaStatementContext) {
            return new SchemaBuilder(this).visit(context);
        } else if (context instanceof RoleStatementContext) {
            return new RoleBuilder().visit(context);
        } else if (context instanceof DescribeContext describe) {
            return describe(describe);
        }
        throw Unsupported.valueOf(Tokens.keyword(statement.unsupported().what)).refusal();
    }

    Select select(SelectContext context) {
        return new Select(
                context.JSON_FLAG() != null,
                context.DISTINCT_FLAG() != null,
                each(context.selector(), this::selector),
                qualified(context.qualifiedName()),
                relations.where(context.disjunction()),
                each(context.groups, expressions::selector),
                each(context.ordering(), StatementBuilder::ordering),
                context.perPartitionLimit == null ? null : expressions.integer(context.perPartitionLimit),
                context.limit == null ? null : expressions.integer(context.limit),
                context.filtering != null,
                context.stale != null);
    }

    private Select.Selector selector(SelectorContext context) {
        return new Select.Selector(
                expressions.selector(context.expression()), context.name() == null ? null : name(context.name()));
    }

    private static Ordering ordering(OrderingContext context) {
        if (context.ann != null) {
            throw Unsupported.VECTOR.refusal();
        }
        return new Ordering(name(context.name()), context.descending != null);
    }

    private static Describe describe(DescribeContext context) {
        boolean internals = context.internals != null;
        if (context.cluster != null) {
            return new Describe.Cluster();
        } else if (context.schema != null) {
            return new Describe.Everything(context.full != null, internals);
        } else if (context.plural != null) {
            return new Describe.Listing(kind(context.plural));
        } else if (context.keyspace != null) {
            return new Describe.OneKeyspace(
                    context.name() == null ? null : name(context.name()), context.only != null, internals);
        }
        return new Describe.Element(
                context.kind == null ? null : kind(context.kind), qualified(context.qualifiedName()), internals);
    }

    private static Describe.Kind kind(Token word) {
        return switch (Tokens.keyword(word)) {
            case "COLUMNFAMILY", "COLUMNFAMILIES" -> Describe.Kind.TABLE;
            case "VIEW" -> Describe.Kind.MATERIALIZED_VIEW;
            default -> Describe.Kind.valueOf(Tokens.keyword(word).replaceFirst("S$", ""));
        };
    }
}
