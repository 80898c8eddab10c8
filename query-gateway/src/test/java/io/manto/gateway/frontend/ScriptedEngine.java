package io.manto.gateway.frontend;

import io.manto.core.error.ErrorCode;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.schema.Schema;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.engine.Logins;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Prepared;
import io.manto.gateway.engine.RequestStatistics;
import io.manto.gateway.engine.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * An engine for testing front ends. Its statements are: {@code echo}, which returns its values as a row; {@code pages},
 * which never runs out of large pages; {@code wait}, which the test completes; {@code warn}; and an error code's name.
 */
public final class ScriptedEngine implements Engine {
    public final AtomicInteger executions = new AtomicInteger();
    public final BlockingQueue<CompletableFuture<Result>> waiting = new LinkedBlockingQueue<>();
    public final List<Consumer<Result.SchemaChanged>> listeners = new CopyOnWriteArrayList<>();
    public volatile List<byte[]> lastValues = List.of();

    private static final List<ColumnSpec> PAGE_COLUMNS = List.of(new ColumnSpec("ks", "t", "b", ScalarType.BLOB));

    private final RequestStatistics statistics = new RequestStatistics();
    private final Set<String> registered = ConcurrentHashMap.newKeySet();
    private final List<ColumnSpec> echoed = new ArrayList<>();

    /** The values of {@code echo} have these types, and the names v0, v1 and so on. */
    public ScriptedEngine(CqlType... types) {
        for (CqlType type : types) {
            echoed.add(new ColumnSpec("ks", "t", "v" + echoed.size(), type));
        }
    }

    @Override
    public Prepared prepare(Caller caller, String cql) {
        List<ColumnSpec> columns = cql.equals("echo") ? echoed : List.of();
        return new Script(Values.ofText(cql), columns, List.of(), columns);
    }

    @Override
    public Prepared register(Caller caller, String cql) {
        registered.add(cql);
        return prepare(caller, cql);
    }

    @Override
    public Prepared find(byte[] id) {
        if (!registered.contains(Values.toText(id))) {
            throw ErrorCode.UNPREPARED.exception("Unknown statement");
        }
        return prepare(Caller.ANONYMOUS, Values.toText(id));
    }

    @Override
    public CompletableFuture<Result> execute(Caller caller, Prepared statement, Options options) {
        Bindings.checkCount(statement.variables(), options.values().size());
        executions.incrementAndGet();
        lastValues = options.values();
        CompletableFuture<Result> result = new CompletableFuture<>();
        String script = Values.toText(statement.id());
        switch (script) {
            case "echo" ->
                result.complete(new Result.Rows(echoed, List.<byte[][]>of(lastValues.toArray(byte[][]::new)), null));
            case "pages" ->
                result.complete(new Result.Rows(
                        PAGE_COLUMNS, List.<byte[][]>of(new byte[][] {new byte[500_000]}), new byte[1]));
            case "warn" -> result.complete(new Result.Warned(Result.DONE, List.of("careful")));
            case "wait" -> waiting.add(result);
            default -> result.completeExceptionally(ErrorCode.valueOf(script).exception("as asked"));
        }
        return result;
    }

    @Override
    public CompletableFuture<Result> executeBatch(
            Caller caller, BatchKind kind, List<BatchItem> items, Options options) {
        return CompletableFuture.completedFuture(new Result.Warned(Result.DONE, List.of(kind + " of " + items.size())));
    }

    @Override
    public CompletableFuture<Schema> permitWrites(Caller caller, String keyspace, String table) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Logins logins() {
        return Logins.NONE;
    }

    @Override
    public RequestStatistics statistics() {
        return statistics;
    }

    @Override
    public void subscribe(Consumer<Result.SchemaChanged> listener) {
        listeners.add(listener);
    }

    private record Script(
            byte[] id, List<ColumnSpec> variables, List<Integer> partitionKeyVariables, List<ColumnSpec> columns)
            implements Prepared {}
}
