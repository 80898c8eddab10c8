package io.manto.gateway.engine;

import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Schema;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The engine as one front end uses it: the one place where requests are counted and timed. */
public final class MeteredEngine implements Engine {
    private final Engine engine;
    private final FrontEnd frontEnd;
    private final RequestStatistics statistics;

    public MeteredEngine(Engine engine, FrontEnd frontEnd) {
        this.engine = engine;
        this.frontEnd = frontEnd;
        this.statistics = engine.statistics();
    }

    @Override
    public Prepared prepare(Caller caller, String cql) {
        return countRefusal(() -> engine.prepare(caller, cql));
    }

    @Override
    public Prepared register(Caller caller, String cql) {
        return countRefusal(() -> engine.register(caller, cql));
    }

    @Override
    public Prepared find(byte[] id) {
        return countRefusal(() -> engine.find(id));
    }

    @Override
    public CompletableFuture<Result> execute(Caller caller, Prepared statement, Options options) {
        long start = System.nanoTime();
        return count(statement.kind(), start, engine.execute(caller, statement, options));
    }

    @Override
    public CompletableFuture<Result> executeBatch(
            Caller caller, BatchKind kind, List<BatchItem> items, Options options) {
        long start = System.nanoTime();
        return count(RequestKind.WRITE, start, engine.executeBatch(caller, kind, items, options));
    }

    private Prepared countRefusal(Supplier<Prepared> preparation) {
        try {
            return preparation.get();
        } catch (RuntimeException e) {
            statistics
                    .of(frontEnd, RequestKind.OTHER)
                    .failed(MantoException.from(e).code());
            throw e;
        }
    }

    private CompletableFuture<Result> count(RequestKind kind, long startNanos, CompletableFuture<Result> result) {
        RequestTally tally = statistics.of(frontEnd, kind);
        if (Futures.succeeded(result)) {
            tally.succeeded(System.nanoTime() - startNanos);
        } else {
            Futures.whenDone(
                    result,
                    unused -> tally.succeeded(System.nanoTime() - startNanos),
                    failure -> tally.failed(failure.code()));
        }
        return result;
    }

    @Override
    public void subscribe(Consumer<Result.SchemaChanged> listener) {
        engine.subscribe(listener);
    }

    @Override
    public CompletableFuture<Schema> permitWrites(Caller caller, String keyspace, String table) {
        return engine.permitWrites(caller, keyspace, table);
    }

    @Override
    public Logins logins() {
        return engine.logins();
    }

    @Override
    public RequestStatistics statistics() {
        return statistics;
    }
}
