package io.manto.gateway.read;

import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.cql.function.Environment;
import io.manto.cql.syntax.ParsedStatement;
import io.manto.cql.syntax.Select;
import io.manto.cql.syntax.Statement;
import io.manto.cql.term.BindVariables;
import io.manto.cql.term.TermCompiler;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.engine.Plan;
import io.manto.gateway.engine.VirtualTable;
import io.manto.gateway.plan.Query;
import io.manto.gateway.plan.Statistics;
import org.jspecify.annotations.Nullable;

/** Plans the SELECT and EXPLAIN statements of one gateway. */
public final class Selects {
    private final Backend backend;
    private final Environment environment;
    private final Statistics statistics;
    private final Shards storage;

    public Selects(Backend backend, Environment environment) {
        this.backend = backend;
        this.environment = environment;
        this.statistics = new Statistics(backend);
        this.storage = Shards.of(backend.services().storage());
    }

    /** The query of a SELECT or an EXPLAIN, which names the table to plan it for. */
    public static Select selectOf(Statement statement) {
        return statement instanceof Statement.Explain explain ? explain.select() : (Select) statement;
    }

    /** For a table or a view. */
    public Plan plan(ParsedStatement parsed, Table table, Schema schema) {
        return plan(parsed, table, null, schema);
    }

    public Plan plan(ParsedStatement parsed, VirtualTable virtual, Schema schema) {
        return plan(parsed, virtual.table(), virtual, schema);
    }

    private Plan plan(ParsedStatement parsed, Table table, @Nullable VirtualTable virtual, Schema schema) {
        BindVariables variables = new BindVariables(parsed.bindMarkers());
        Query query = new Query(
                selectOf(parsed.statement()),
                table,
                new TermCompiler(schema, table, variables),
                virtual == null ? backend.shards() : VirtualShard.MAP,
                statistics);
        SelectPlan plan = new SelectPlan(this, query, variables.list(), schema, virtual);
        return parsed.statement() instanceof Statement.Explain explain
                ? new ExplainPlan(plan, explain.analyze(), this)
                : plan;
    }

    public Statistics statistics() {
        return statistics;
    }

    Backend backend() {
        return backend;
    }

    Environment environment() {
        return environment;
    }

    Shards storage() {
        return storage;
    }
}
