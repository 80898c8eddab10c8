package io.manto.gateway.engine;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Schema;
import io.manto.core.service.SchemaLease;
import io.manto.cql.syntax.Name;
import io.manto.log.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps statements planned for the current schema, and runs them. */
public final class QueryEngine implements Engine {
    /** Each retry follows a separate DDL statement on the same table. */
    private static final int PLANNING_ATTEMPTS = 16;

    private final Catalog catalog;
    private final SchemaLease lease;
    private final Planner planner;
    private final Logins logins;
    private final Tracer tracer;
    private final StatementCache statements;
    private final RequestStatistics statistics = new RequestStatistics();

    public QueryEngine(Catalog catalog, SchemaLease lease, Planner planner, Logins logins, Tracer tracer) {
        this.tracer = tracer;
        this.logins = logins;
        this.catalog = catalog;
        this.lease = lease;
        this.planner = planner;
        this.statements = new StatementCache(planner);
    }

    @Override
    public Prepared prepare(Caller caller, String cql) {
        return planned(() -> statements.prepare(new PreparedStatement.Text(caller.keyspace(), cql), catalog.current()));
    }

    @Override
    public Prepared register(Caller caller, String cql) {
        return planned(
                () -> statements.register(new PreparedStatement.Text(caller.keyspace(), cql), catalog.current()));
    }

    @Override
    public Prepared find(byte[] id) {
        return planned(() -> statements.find(id, catalog.current()));
    }

    /** Without a lease, a statement may seem invalid only because this gateway has missed a change. */
    private Prepared planned(Supplier<Prepared> planning) {
        boolean leased = lease.isHeld();
        try {
            return planning.get();
        } catch (MantoException e) {
            throw leased || e.code() != ErrorCode.INVALID
                    ? e
                    : ErrorCode.UNAVAILABLE.exception(
                            "This gateway is out of touch with Kafka, and by the last schema that it saw: %s",
                            e.getMessage());
        }
    }

    @Override
    public CompletableFuture<Result> execute(Caller caller, Prepared statement, Options options) {
        return lease.isHeld() || ((PreparedStatement) statement).needsNoLease()
                ? executeNow(caller, statement, options)
                : lease.awaitHeld().thenCompose(held -> executeNow(caller, statement, options));
    }

    private CompletableFuture<Result> executeNow(Caller caller, Prepared statement, Options options) {
        UUID traceId = options.traceId();
        return traceId == null
                ? execute(caller, statement, options, PLANNING_ATTEMPTS)
                : tracer.trace(
                        traceId,
                        ((PreparedStatement) statement).textWithoutSecrets(),
                        () -> execute(caller, statement, options, PLANNING_ATTEMPTS));
    }

    private CompletableFuture<Result> execute(Caller caller, Prepared statement, Options options, int attempts) {
        CompletableFuture<Result> result = Futures.attempt(
                () -> plan(statement, options.values(), catalog.current()).execute(caller, options));
        if (Futures.succeeded(result)) {
            return result;
        }
        return result.exceptionallyCompose(failure -> {
            if (MantoException.from(failure).code() != ErrorCode.SCHEMA_CHANGED) {
                return result;
            }
            if (attempts == 1) {
                throw ErrorCode.READ_TIMEOUT.exception("The schema kept changing while the statement ran");
            }
            return catalog.refresh().thenCompose(schema -> execute(caller, statement, options, attempts - 1));
        });
    }

    @Override
    public CompletableFuture<Result> executeBatch(
            Caller caller, BatchKind kind, List<BatchItem> items, Options options) {
        UUID traceId = options.traceId();
        return traceId == null
                ? runBatch(caller, kind, items, options)
                : tracer.trace(
                        traceId,
                        "A batch of " + items.size() + " statements",
                        () -> runBatch(caller, kind, items, options));
    }

    private CompletableFuture<Result> runBatch(Caller caller, BatchKind kind, List<BatchItem> items, Options options) {
        return lease.awaitHeld().thenCompose(held -> {
            Schema schema = catalog.current();
            List<Planner.BoundPlan> writes = new ArrayList<>(items.size());
            for (BatchItem item : items) {
                writes.add(new Planner.BoundPlan(plan(item.statement(), item.values(), schema), item.values()));
            }
            return planner.executeBatch(caller, kind, writes, options);
        });
    }

    private static Plan plan(Prepared statement, List<byte @Nullable []> values, Schema schema) {
        Plan plan = ((PreparedStatement) statement).plan(schema);
        if (values.size() != plan.variables().size()) {
            throw ErrorCode.INVALID.exception(
                    "Invalid amount of bind variables: there were %d markers(?) in CQL but %d bound variables",
                    plan.variables().size(), values.size());
        }
        return plan;
    }

    @Override
    public CompletableFuture<Schema> permitWrites(Caller caller, String keyspace, String table) {
        return lease.awaitHeld().thenCompose(held -> {
            Schema schema = catalog.current();
            planner.permitWrites(caller, new Name(keyspace, table), schema);
            return CompletableFuture.completedFuture(schema);
        });
    }

    @Override
    public Logins logins() {
        return logins;
    }

    @Override
    public RequestStatistics statistics() {
        return statistics;
    }

    @Override
    public void subscribe(Consumer<Result.SchemaChanged> listener) {
        catalog.subscribe(new SchemaEvents(listener));
    }
}
