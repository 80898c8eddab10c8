package io.manto.gateway;

import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Schema;
import io.manto.cql.ddl.SystemKeyspace;
import io.manto.cql.function.Environment;
import io.manto.cql.syntax.Describe;
import io.manto.cql.syntax.Name;
import io.manto.cql.syntax.ParsedStatement;
import io.manto.cql.syntax.SchemaStatement;
import io.manto.cql.syntax.Select;
import io.manto.cql.syntax.Statement;
import io.manto.gateway.ddl.CheckPlan;
import io.manto.gateway.ddl.CreateSourcePlan;
import io.manto.gateway.ddl.DdlPlan;
import io.manto.gateway.ddl.SchemaWriter;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Plan;
import io.manto.gateway.engine.Planner;
import io.manto.gateway.engine.Result;
import io.manto.gateway.plan.IndexesTable;
import io.manto.gateway.read.Selects;
import io.manto.gateway.system.SystemTables;
import io.manto.gateway.system.Topology;
import io.manto.gateway.system.Traces;
import io.manto.gateway.write.Writes;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Hands each kind of statement to the package that plans it. */
final class StatementPlanner implements Planner {
    private final Backend backend;
    private final SchemaWriter schemaWriter;
    private final Selects selects;
    private final Writes writes;
    private final SystemTables systemTables;

    StatementPlanner(
            Backend backend, SchemaWriter schemaWriter, Topology topology, Traces traces, Environment environment) {
        this.backend = backend;
        this.schemaWriter = schemaWriter;
        this.selects = new Selects(backend, environment);
        this.writes = new Writes(backend, environment);
        this.systemTables =
                new SystemTables(backend, topology, traces, List.of(new IndexesTable(backend, selects.statistics())));
    }

    @Override
    public Plan plan(ParsedStatement parsed, @Nullable String keyspace, Schema schema) {
        Statement statement = parsed.statement();
        if (statement instanceof Select || statement instanceof Statement.Explain) {
            return planRead(parsed, keyspace, schema);
        } else if (statement instanceof SchemaStatement.CreateSource source) {
            return new CreateSourcePlan(source, keyspace, schemaWriter, backend);
        } else if (statement instanceof SchemaStatement ddl) {
            return new DdlPlan(ddl, keyspace, schemaWriter);
        } else if (statement instanceof Statement.Check check) {
            return CheckPlan.of(check, keyspace, schema, backend.services());
        } else if (statement instanceof Describe describe) {
            return systemTables.describe(describe, keyspace, schema);
        } else if (statement instanceof Statement.Use use) {
            return planUse(use.keyspace(), schema);
        }
        return planWrite(parsed, keyspace, schema);
    }

    @Override
    public void permitWrites(Caller caller, Name table, Schema schema) {
        SystemKeyspace.requireModifiable(table.keyspaceOr(caller.keyspace()));
    }

    @Override
    public CompletableFuture<Result> executeBatch(
            Caller caller, Engine.BatchKind kind, List<BoundPlan> items, Options options) {
        return writes.executeBatch(kind, items, options);
    }

    private Plan planRead(ParsedStatement parsed, @Nullable String keyspace, Schema schema) {
        Name name = Selects.selectOf(parsed.statement()).table();
        String owner = name.keyspaceOr(keyspace);
        return SystemKeyspace.includes(owner)
                ? selects.plan(parsed, systemTables.table(owner, name.name()), schema)
                : selects.plan(parsed, schema.table(owner, name.name()), schema);
    }

    private Plan planWrite(ParsedStatement parsed, @Nullable String keyspace, Schema schema) {
        parsed.statement().tables().forEach(table -> SystemKeyspace.requireModifiable(table.keyspaceOr(keyspace)));
        return writes.plan(parsed, keyspace, schema);
    }

    private static Plan planUse(String keyspace, Schema schema) {
        if (schema.findKeyspace(keyspace) == null && !SystemKeyspace.includes(keyspace)) {
            throw ErrorCode.INVALID.exception("Keyspace '%s' does not exist", keyspace);
        }
        return (caller, options) -> CompletableFuture.completedFuture(new Result.KeyspaceChosen(keyspace));
    }
}
