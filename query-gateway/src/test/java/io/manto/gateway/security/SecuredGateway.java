package io.manto.gateway.security;

import io.manto.core.runtime.Scheduler;
import io.manto.core.runtime.ThreadSchedulers;
import io.manto.core.schema.Schema;
import io.manto.core.service.SchemaLease;
import io.manto.cql.syntax.Name;
import io.manto.cql.syntax.ParsedStatement;
import io.manto.cql.syntax.SchemaStatement;
import io.manto.gateway.ddl.DdlPlan;
import io.manto.gateway.ddl.SchemaWriter;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Plan;
import io.manto.gateway.engine.Planner;
import io.manto.gateway.engine.QueryEngine;
import io.manto.gateway.engine.Result;
import io.manto.log.Catalog;
import io.manto.log.LogCatalog;
import io.manto.log.PackingCommandLog;
import io.manto.log.testing.MemoryLogs;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/** The real engine, DDL, schema log and security. Reads and writes do nothing. */
final class SecuredGateway implements Planner, AutoCloseable {
    private final ThreadSchedulers schedulers = new ThreadSchedulers();
    private final MemoryLogs logs = new MemoryLogs(schedulers, new Random(1), 1);
    private final Scheduler scheduler = schedulers.create("gateway");
    private final Catalog catalog = LogCatalog.follow(logs.schema(), scheduler);
    private final SchemaWriter writer = new SchemaWriter(
            new Backend(logs.shardMap(), catalog, new PackingCommandLog(logs, scheduler::nowMicros), null, scheduler));

    /** As after a restart with this policy. */
    Engine start(AccessPolicy policy) {
        Security security = new Security(catalog, writer, policy);
        security.createFirstSuperuser().join();
        return new QueryEngine(
                catalog,
                SchemaLease.PERPETUAL,
                security.guard(this),
                security.logins(),
                (id, query, request) -> request.get());
    }

    @Override
    public Plan plan(ParsedStatement parsed, String keyspace, Schema planned) {
        return parsed.statement() instanceof SchemaStatement ddl
                ? new DdlPlan(ddl, keyspace, writer)
                : (caller, options) -> CompletableFuture.completedFuture(Result.DONE);
    }

    @Override
    public void permitWrites(Caller caller, Name table, Schema schema) {}

    @Override
    public CompletableFuture<Result> executeBatch(
            Caller caller, Engine.BatchKind kind, List<BoundPlan> writes, Options options) {
        return CompletableFuture.completedFuture(Result.DONE);
    }

    @Override
    public void close() {
        schedulers.close();
    }
}
