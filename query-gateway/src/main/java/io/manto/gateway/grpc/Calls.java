package io.manto.gateway.grpc;

import static io.manto.core.error.ErrorCode.INVALID;

import com.google.protobuf.ByteString;
import io.manto.api.v1.BatchRequest;
import io.manto.api.v1.ExecuteRequest;
import io.manto.api.v1.PrepareRequest;
import io.manto.api.v1.Value;
import io.manto.core.command.Mutation;
import io.manto.core.error.Limits;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Prepared;
import io.manto.gateway.frontend.Answer;
import io.manto.gateway.frontend.Bindings;
import io.manto.gateway.frontend.Requests;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Turns one client's messages into calls of the engine. Each method throws if its message is bad. */
record Calls(Engine engine, Caller client) {
    Prepared prepare(PrepareRequest request) {
        return engine.register(caller(request.getKeyspace()), request.getCql());
    }

    Bound bind(ExecuteRequest request) {
        Caller caller = caller(request.getKeyspace());
        Prepared statement = statement(caller, request.getCql(), request.getPreparedId());
        Options options = new Options(
                values(statement, request.getValuesList(), request.getNamedValuesMap()),
                Requests.pageSize(statement, request.getPageSize()),
                request.getPagingState().isEmpty()
                        ? null
                        : request.getPagingState().toByteArray(),
                request.hasTimestamp() ? Requests.timestamp(request.getTimestamp()) : Mutation.NO_TIMESTAMP,
                Requests.traceId(request.getTrace()));
        return new Bound(engine, caller, statement, options);
    }

    CompletableFuture<Answer> batch(BatchRequest request) {
        Engine.BatchKind kind =
                switch (request.getKind()) {
                    case LOGGED -> Engine.BatchKind.LOGGED;
                    case UNLOGGED -> Engine.BatchKind.UNLOGGED;
                    case COUNTER -> Engine.BatchKind.COUNTER;
                    case UNRECOGNIZED -> throw INVALID.exception("Unknown kind of batch: %d", request.getKindValue());
                };
        if (request.getStatementsCount() > Limits.BATCH_STATEMENTS) {
            throw INVALID.exception("Batch too large: it may have %d statements", Limits.BATCH_STATEMENTS);
        }
        Caller caller = caller(request.getKeyspace());
        List<Engine.BatchItem> items = new ArrayList<>(request.getStatementsCount());
        for (BatchRequest.Statement item : request.getStatementsList()) {
            Prepared statement = statement(caller, item.getCql(), item.getPreparedId());
            items.add(
                    new Engine.BatchItem(statement, values(statement, item.getValuesList(), item.getNamedValuesMap())));
        }
        long timestamp = request.hasTimestamp() ? Requests.timestamp(request.getTimestamp()) : Mutation.NO_TIMESTAMP;
        Options options = new Options(List.of(), 0, null, timestamp, Requests.traceId(request.getTrace()));
        return engine.executeBatch(caller, kind, items, options).thenApply(result -> Answer.of(result, options));
    }

    private Caller caller(String keyspace) {
        return keyspace.isEmpty() ? client : client.withKeyspace(keyspace);
    }

    private Prepared statement(Caller caller, String cql, ByteString preparedId) {
        if (cql.isEmpty() == preparedId.isEmpty()) {
            throw INVALID.exception("Give either cql or prepared_id");
        }
        return cql.isEmpty() ? engine.find(preparedId.toByteArray()) : engine.prepare(caller, cql);
    }

    private static List<byte @Nullable []> values(Prepared statement, List<Value> ordered, Map<String, Value> named) {
        if (named.isEmpty()) {
            return Bindings.convert(statement.variables(), ordered, ValueReader::read);
        }
        if (!ordered.isEmpty()) {
            throw INVALID.exception("Give either values or named_values");
        }
        return Bindings.convert(statement.variables(), named, ValueReader::read);
    }

    /** A statement with all that it needs to run. */
    record Bound(Engine engine, Caller caller, Prepared statement, Options options) {
        CompletableFuture<Answer> run() {
            return engine.execute(caller, statement, options).thenApply(result -> Answer.of(result, options));
        }

        /** Only the first page is traced. */
        Bound nextPage(byte[] pagingState) {
            Options next = new Options(options.values(), options.pageSize(), pagingState, options.timestamp(), null);
            return new Bound(engine, caller, statement, next);
        }
    }
}
