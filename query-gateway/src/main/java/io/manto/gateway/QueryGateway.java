package io.manto.gateway;

import io.manto.cql.function.Environment;
import io.manto.gateway.backup.Backups;
import io.manto.gateway.ddl.SchemaWriter;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.engine.Planner;
import io.manto.gateway.engine.QueryEngine;
import io.manto.gateway.security.AccessPolicy;
import io.manto.gateway.security.Security;
import io.manto.gateway.system.Topology;
import io.manto.gateway.system.Traces;
import java.util.concurrent.CompletableFuture;

/** The gateway role, short of its front ends. Its only thread is its backend's scheduler. */
public final class QueryGateway {
    private final Security security;
    private final Engine engine;
    private final Backups backups;

    /** The backend's catalog must have caught up. */
    public QueryGateway(Backend backend, Topology topology, AccessPolicy access, Environment environment) {
        SchemaWriter schemaWriter = new SchemaWriter(backend);
        security = new Security(backend.catalog(), schemaWriter, access);
        backups = new Backups(backend, schemaWriter, security);
        Traces traces = new Traces(backend.scheduler());
        Planner planner = security.guard(new StatementPlanner(backend, schemaWriter, topology, traces, environment));
        engine = new QueryEngine(backend.catalog(), backend.lease(), planner, security.logins(), traces);
    }

    /** Done when clients may come in. */
    public CompletableFuture<?> start() {
        return security.createFirstSuperuser();
    }

    public Backups backups() {
        return backups;
    }

    public Engine engine() {
        return engine;
    }
}
