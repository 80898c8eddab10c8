package io.manto.cql.parser;

import static io.manto.cql.parser.Names.each;
import static io.manto.cql.parser.Names.name;
import static io.manto.cql.parser.Names.names;
import static io.manto.cql.parser.Names.qualified;
import static io.manto.cql.parser.Names.userType;

import com.google.common.collect.Lists;
import io.manto.core.error.ErrorCode;
import io.manto.cql.parser.CqlGrammarParser.AlterKeyspaceContext;
import io.manto.cql.parser.CqlGrammarParser.AlterTableContext;
import io.manto.cql.parser.CqlGrammarParser.AlterTypeContext;
import io.manto.cql.parser.CqlGrammarParser.AlterViewContext;
import io.manto.cql.parser.CqlGrammarParser.ColumnContext;
import io.manto.cql.parser.CqlGrammarParser.CreateIndexContext;
import io.manto.cql.parser.CqlGrammarParser.CreateKeyspaceContext;
import io.manto.cql.parser.CqlGrammarParser.CreateSourceContext;
import io.manto.cql.parser.CqlGrammarParser.CreateTableContext;
import io.manto.cql.parser.CqlGrammarParser.CreateTypeContext;
import io.manto.cql.parser.CqlGrammarParser.CreateViewContext;
import io.manto.cql.parser.CqlGrammarParser.DerivedContext;
import io.manto.cql.parser.CqlGrammarParser.DropIndexContext;
import io.manto.cql.parser.CqlGrammarParser.DropKeyspaceContext;
import io.manto.cql.parser.CqlGrammarParser.DropSourceContext;
import io.manto.cql.parser.CqlGrammarParser.DropTableContext;
import io.manto.cql.parser.CqlGrammarParser.DropTypeContext;
import io.manto.cql.parser.CqlGrammarParser.DropViewContext;
import io.manto.cql.parser.CqlGrammarParser.FieldContext;
import io.manto.cql.parser.CqlGrammarParser.IndexTargetContext;
import io.manto.cql.parser.CqlGrammarParser.NameContext;
import io.manto.cql.parser.CqlGrammarParser.PrimaryKeyContext;
import io.manto.cql.parser.CqlGrammarParser.RebuildContext;
import io.manto.cql.parser.CqlGrammarParser.RenamesContext;
import io.manto.cql.parser.CqlGrammarParser.TableAlterationContext;
import io.manto.cql.parser.CqlGrammarParser.TableElementContext;
import io.manto.cql.parser.CqlGrammarParser.TruncateContext;
import io.manto.cql.syntax.Alteration;
import io.manto.cql.syntax.Definition;
import io.manto.cql.syntax.Derived;
import io.manto.cql.syntax.IndexTarget;
import io.manto.cql.syntax.PrimaryKey;
import io.manto.cql.syntax.Rename;
import io.manto.cql.syntax.SchemaStatement;
import io.manto.cql.syntax.Select;
import java.util.ArrayList;
import java.util.List;

/** Builds the statements that change the schema. */
final class SchemaBuilder extends CqlGrammarBaseVisitor<SchemaStatement> {
    private final StatementBuilder statements;

    SchemaBuilder(StatementBuilder statements) {
        this.statements = statements;
    }

    static Derived derived(DerivedContext context) {
        return context.index != null ? Derived.INDEX : Derived.VIEW;
    }

    @Override
    public SchemaStatement visitCreateKeyspace(CreateKeyspaceContext context) {
        return new SchemaStatement.CreateKeyspace(
                name(context.name()), context.ifNotExists() != null, OptionsBuilder.options(context.properties()));
    }

    @Override
    public SchemaStatement visitAlterKeyspace(AlterKeyspaceContext context) {
        return new SchemaStatement.AlterKeyspace(
                name(context.name()), context.ifExists() != null, OptionsBuilder.options(context.properties()));
    }

    @Override
    public SchemaStatement visitDropKeyspace(DropKeyspaceContext context) {
        return new SchemaStatement.DropKeyspace(name(context.name()), context.ifExists() != null);
    }

    @Override
    public SchemaStatement visitCreateTable(CreateTableContext context) {
        List<Definition> columns = new ArrayList<>();
        List<PrimaryKey> primaryKeys = new ArrayList<>();
        for (TableElementContext element : context.tableElement()) {
            if (element.primaryKey() != null) {
                primaryKeys.add(primaryKey(element.primaryKey()));
                continue;
            }
            Definition column = column(element.column());
            columns.add(column);
            if (element.key != null) {
                primaryKeys.add(new PrimaryKey(List.of(column.name()), List.of()));
            }
        }
        return new SchemaStatement.CreateTable(
                qualified(context.qualifiedName()),
                context.ifNotExists() != null,
                List.copyOf(columns),
                List.copyOf(primaryKeys),
                OptionsBuilder.clusteringOrder(context.tableProperties()),
                OptionsBuilder.tableOptions(context.tableProperties()));
    }

    @Override
    public SchemaStatement visitAlterTable(AlterTableContext context) {
        return new SchemaStatement.AlterTable(
                qualified(context.qualifiedName()), context.ifExists() != null, alteration(context.tableAlteration()));
    }

    @Override
    public SchemaStatement visitDropTable(DropTableContext context) {
        return new SchemaStatement.DropTable(qualified(context.qualifiedName()), context.ifExists() != null);
    }

    @Override
    public SchemaStatement visitTruncate(TruncateContext context) {
        return new SchemaStatement.Truncate(qualified(context.qualifiedName()));
    }

    @Override
    public SchemaStatement visitCreateType(CreateTypeContext context) {
        return new SchemaStatement.CreateType(
                userType(context.qualifiedName()),
                context.ifNotExists() != null,
                each(context.field(), field -> definition(field, false)));
    }

    @Override
    public SchemaStatement visitAlterType(AlterTypeContext context) {
        if (context.type() != null) {
            throw ErrorCode.INVALID.exception("Altering field types is no longer supported");
        }
        Alteration alteration = context.renames() != null
                ? renames(context.renames())
                : new Alteration.Add(List.of(definition(context.field(), false)), context.ifNotExists() != null);
        return new SchemaStatement.AlterType(userType(context.qualifiedName()), context.ifExists() != null, alteration);
    }

    @Override
    public SchemaStatement visitDropType(DropTypeContext context) {
        return new SchemaStatement.DropType(userType(context.qualifiedName()), context.ifExists() != null);
    }

    @Override
    public SchemaStatement visitCreateIndex(CreateIndexContext context) {
        return new SchemaStatement.CreateIndex(
                context.name() == null ? null : name(context.name()),
                context.ifNotExists() != null,
                context.custom != null,
                context.global != null,
                qualified(context.qualifiedName()),
                context.names() == null ? List.of() : names(context.names().name()),
                each(context.indexTarget(), SchemaBuilder::indexTarget),
                context.STRING() == null ? null : Tokens.string(context.STRING()),
                OptionsBuilder.options(context.properties()));
    }

    @Override
    public SchemaStatement visitDropIndex(DropIndexContext context) {
        return new SchemaStatement.DropIndex(qualified(context.qualifiedName()), context.ifExists() != null);
    }

    @Override
    public SchemaStatement visitCreateView(CreateViewContext context) {
        Select query = statements.select(context.select());
        boolean plain = !query.json() && !query.distinct() && !query.allowFiltering() && !query.allowStale();
        if (!plain || !query.orderBy().isEmpty() || query.limit() != null || query.perPartitionLimit() != null) {
            throw SyntaxErrors.at(context.select(), "a view's query has only selectors, FROM, WHERE and GROUP BY");
        }
        return new SchemaStatement.CreateView(
                qualified(context.qualifiedName()),
                context.ifNotExists() != null,
                query,
                primaryKey(context.primaryKey()),
                OptionsBuilder.clusteringOrder(context.tableProperties()),
                OptionsBuilder.tableOptions(context.tableProperties()));
    }

    @Override
    public SchemaStatement visitAlterView(AlterViewContext context) {
        return new SchemaStatement.AlterView(
                qualified(context.qualifiedName()),
                context.ifExists() != null,
                OptionsBuilder.options(context.properties()));
    }

    @Override
    public SchemaStatement visitDropView(DropViewContext context) {
        return new SchemaStatement.DropView(qualified(context.qualifiedName()), context.ifExists() != null);
    }

    @Override
    public SchemaStatement visitRebuild(RebuildContext context) {
        return new SchemaStatement.Rebuild(derived(context.derived()), qualified(context.qualifiedName()));
    }

    @Override
    public SchemaStatement visitCreateSource(CreateSourceContext context) {
        return new SchemaStatement.CreateSource(
                qualified(context.source),
                context.ifNotExists() != null,
                Tokens.string(context.STRING()),
                qualified(context.table),
                OptionsBuilder.options(context.properties()));
    }

    @Override
    public SchemaStatement visitDropSource(DropSourceContext context) {
        return new SchemaStatement.DropSource(qualified(context.qualifiedName()), context.ifExists() != null);
    }

    private static Alteration alteration(TableAlterationContext context) {
        if (context.add != null) {
            return new Alteration.Add(each(context.column(), SchemaBuilder::column), context.ifNotExists() != null);
        } else if (context.drop != null) {
            // Schema dumps give the time of a drop. It changes nothing, since a dropped column's cells never return.
            if (context.using() != null
                    && context.using().usingPart().stream()
                            .anyMatch(part -> part.ttl != null || part.integer().marker() != null)) {
                throw SyntaxErrors.at(context.using(), "DROP takes USING TIMESTAMP and a number");
            }
            List<NameContext> columns =
                    context.names() != null ? context.names().name() : List.of(context.name());
            return new Alteration.Drop(names(columns), context.ifExists() != null);
        } else if (context.renames() != null) {
            return renames(context.renames());
        } else if (context.properties() != null) {
            return new Alteration.With(OptionsBuilder.options(context.properties()));
        } else if (context.type() != null) {
            throw ErrorCode.INVALID.exception("Altering column types is no longer supported");
        }
        throw (context.compactStorage() != null ? Unsupported.COMPACT_STORAGE : Unsupported.MASK).refusal();
    }

    private static Alteration renames(RenamesContext context) {
        return new Alteration.RenameAll(
                each(Lists.partition(names(context.name()), 2), pair -> new Rename(pair.get(0), pair.get(1))),
                context.ifExists() != null);
    }

    private static Definition column(ColumnContext context) {
        if (context.mask() != null) {
            throw Unsupported.MASK.refusal();
        }
        return definition(context.field(), context.isStatic != null);
    }

    private static Definition definition(FieldContext context, boolean isStatic) {
        return new Definition(name(context.name()), Names.type(context.type()), isStatic);
    }

    private static PrimaryKey primaryKey(PrimaryKeyContext context) {
        List<NameContext> partition = context.names() != null ? context.names().name() : List.of(context.partition);
        return new PrimaryKey(names(partition), names(context.clustering));
    }

    private static IndexTarget indexTarget(IndexTargetContext context) {
        return new IndexTarget(
                name(context.name()),
                context.part == null ? IndexTarget.Part.PLAIN : IndexTarget.Part.valueOf(Tokens.keyword(context.part)));
    }
}
