package io.manto.gateway.rest;

import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNSUPPORTED_TYPE;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.engine.FrontEnd;
import io.manto.gateway.engine.MeteredEngine;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Prepared;
import io.manto.gateway.frontend.Answer;
import io.manto.gateway.frontend.CallThread;
import io.manto.gateway.frontend.Failures;
import io.manto.gateway.frontend.HttpCaller;
import io.manto.gateway.frontend.LargeRequests;
import io.manto.gateway.frontend.Statuses;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/** {@code POST /v1/cql}, which META-INF/openapi.yaml describes. A JAX-RS resource would cost more than most queries. */
@Singleton
final class CqlRoute {
    private static final Pattern JSON =
            Pattern.compile("application/json\\s*(;\\s*charset=\"?utf-8\"?\\s*)?", Pattern.CASE_INSENSITIVE);

    private final Engine engine;
    private final LargeRequests largeRequests;

    CqlRoute(Engine engine, LargeRequests largeRequests) {
        this.engine = new MeteredEngine(engine, FrontEnd.REST);
        this.largeRequests = largeRequests;
    }

    void install(@Observes Router router) {
        router.post("/v1/cql").order(HttpGuard.ORDER + 1).handler(exchange -> new Call(exchange).start());
    }

    private CompletableFuture<Answer> run(CqlRequest request) {
        Caller caller = HttpCaller.current().withKeyspace(request.keyspace());
        Prepared statement = engine.prepare(caller, request.cql());
        Options options = request.optionsFor(statement);
        return engine.execute(caller, statement, options).thenApply(result -> Answer.of(result, options));
    }

    /** One request, on its event loop. The server sets no limit on a body itself, since bulk loads have none. */
    private final class Call {
        private final HttpServerRequest request;
        private final HttpServerResponse response;
        private final LargeRequests.Room room = largeRequests.newRoom();
        private Buffer body = Buffer.buffer();

        Call(RoutingContext exchange) {
            request = exchange.request();
            response = exchange.response();
            exchange.addEndHandler(ended -> room.vacate());
        }

        void start() {
            String type = request.getHeader(HttpHeaders.CONTENT_TYPE);
            // Browsers send other types, or none, from any page without asking the server first.
            if (type == null || !JSON.matcher(type).matches()) {
                refuse(
                        HTTP_UNSUPPORTED_TYPE,
                        ErrorCode.INVALID.exception("The Content-Type must be application/json, in UTF-8"));
            }
            if (request.isEnded()) {
                execute();
            } else {
                request.handler(this::add).endHandler(unused -> execute()).resume();
            }
        }

        private void add(Buffer part) {
            if (isOver()) {
                return;
            }
            if (part.length() > Limits.REQUEST_BYTES - body.length()) {
                refuse(
                        HTTP_ENTITY_TOO_LARGE,
                        ErrorCode.INVALID.exception(
                                "Request is too big: a body may have %d bytes", Limits.REQUEST_BYTES));
            } else if (room.growTo(body.length() + part.length())) {
                body.appendBuffer(part);
            } else {
                fail(LargeRequests.refusal());
            }
        }

        private void execute() {
            if (isOver()) {
                return;
            }
            CompletableFuture<Answer> answer = Futures.attempt(() -> run(CqlRequest.parse(takeBody())));
            Futures.whenDone(
                    CallThread.resume(answer).thenApply(JsonResponses::toJson),
                    json -> JsonResponses.send(response, HTTP_OK, json),
                    this::fail);
        }

        private byte[] takeBody() {
            byte[] bytes = body.getBytes();
            body = Buffer.buffer();
            return bytes;
        }

        private void fail(Throwable cause) {
            MantoException failure = Failures.explain(cause);
            refuse(Statuses.of(failure.code()).http(), failure);
        }

        private void refuse(int status, MantoException failure) {
            body = Buffer.buffer();
            JsonResponses.send(response, status, JsonResponses.toJson(failure));
        }

        private boolean isOver() {
            return response.ended() || response.closed();
        }
    }
}
