package io.manto.gateway.rest;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.engine.FrontEnd;
import io.manto.gateway.engine.MeteredEngine;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Prepared;
import io.manto.gateway.engine.Result;
import io.manto.gateway.frontend.Answer;
import io.manto.gateway.frontend.CallThread;
import io.manto.gateway.frontend.HttpCaller;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;

/** {@code POST /v1/cql}. META-INF/openapi.yaml describes it. */
@Path("/v1/cql")
public final class CqlResource {
    private static final Pattern JSON =
            Pattern.compile("application/json\\s*(;\\s*charset=\"?utf-8\"?\\s*)?", Pattern.CASE_INSENSITIVE);

    private final Engine engine;

    public CqlResource(Engine engine) {
        this.engine = new MeteredEngine(engine, FrontEnd.REST);
    }

    /** Browsers send other types, or none, from any page without asking the server first. */
    @POST
    public CompletionStage<Response> execute(HttpServerRequest request) {
        String type = request.getHeader(HttpHeaders.CONTENT_TYPE);
        if (type == null || !JSON.matcher(type).matches()) {
            return CompletableFuture.completedFuture(JsonResponses.failure(
                    Response.Status.UNSUPPORTED_MEDIA_TYPE.getStatusCode(),
                    ErrorCode.INVALID.exception("The Content-Type must be application/json, in UTF-8")));
        }
        Caller caller = HttpCaller.current();
        Executor thread = CallThread.current();
        return readBody(request)
                .thenCompose(body -> body.map(json -> run(caller, CqlRequest.parse(json.getBytes()), thread))
                        .orElseGet(CqlResource::tooLarge))
                .exceptionally(JsonResponses::failure);
    }

    private CompletableFuture<Response> run(Caller client, CqlRequest request, Executor thread) {
        Caller caller = client.withKeyspace(request.keyspace());
        Prepared statement = engine.prepare(caller, request.cql());
        Options options = request.optionsFor(statement);
        CompletableFuture<Result> result = engine.execute(caller, statement, options);
        return result.thenApplyAsync(
                done -> JsonResponses.success(Answer.of(done, options)), result.isDone() ? Runnable::run : thread);
    }

    private static CompletableFuture<Response> tooLarge() {
        return CompletableFuture.completedFuture(JsonResponses.failure(
                Response.Status.REQUEST_ENTITY_TOO_LARGE.getStatusCode(),
                ErrorCode.INVALID.exception("Request is too big: a body may have %d bytes", Limits.REQUEST_BYTES)));
    }

    /** Empty as soon as the body is over the limit. The server sets no limit itself, since bulk loads have none. */
    private static CompletableFuture<Optional<Buffer>> readBody(HttpServerRequest request) {
        Buffer body = Buffer.buffer();
        if (request.isEnded()) {
            return CompletableFuture.completedFuture(Optional.of(body));
        }
        CompletableFuture<Optional<Buffer>> read = new CompletableFuture<>();
        request.handler(part -> {
            if (read.isDone() || part.length() > Limits.REQUEST_BYTES - body.length()) {
                read.complete(Optional.empty());
            } else {
                body.appendBuffer(part);
            }
        });
        request.exceptionHandler(
                cause -> read.completeExceptionally(ErrorCode.PROTOCOL.exception("The body was cut off")));
        request.endHandler(unused -> read.complete(Optional.of(body)));
        request.resume();
        return read;
    }
}
