package io.manto.gateway.engine;

import io.manto.core.schema.Schema;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a front end needs. Failures are {@link io.manto.core.error.MantoException}s. */
public interface Engine {
    /** Parses and checks a statement, or finds it in the cache. It throws if the statement is bad. */
    Prepared prepare(Caller caller, String cql);

    /** Like {@link #prepare}, and keeps the statement for {@link #find}. */
    Prepared register(Caller caller, String cql);

    /** The statement with this id, planned for today's schema. It throws UNPREPARED if there is none. */
    Prepared find(byte[] id);

    /** It never throws. A read that needs no wait is done on return. */
    CompletableFuture<Result> execute(Caller caller, Prepared statement, Options options);

    /** A batch that a client has put together from separate statements. */
    CompletableFuture<Result> executeBatch(Caller caller, BatchKind kind, List<BatchItem> items, Options options);

    /** The current schema, if the caller may write to the table: for rows that come in bulk, with no statement. */
    CompletableFuture<Schema> permitWrites(Caller caller, String keyspace, String table);

    /** Tells of every change to the schema, made through any gateway. */
    void subscribe(Consumer<Result.SchemaChanged> listener);

    Logins logins();

    /** Where each front end's {@link MeteredEngine} counts. */
    RequestStatistics statistics();

    enum BatchKind {
        LOGGED,
        UNLOGGED,
        COUNTER
    }

    record BatchItem(Prepared statement, List<byte @Nullable []> values) {}
}
