package io.manto.gateway.bulk;

import static io.manto.core.error.ErrorCode.INVALID;

import com.google.common.net.MediaType;
import io.manto.core.bulk.FileFormat;
import io.manto.core.bulk.Load;
import io.manto.gateway.frontend.CallThread;
import io.manto.gateway.frontend.Failures;
import io.manto.gateway.frontend.HttpCaller;
import io.manto.gateway.rest.JsonResponses;
import io.smallrye.common.annotation.Blocking;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** {@code POST /v1/tables/{keyspace}/{table}/rows}. META-INF/openapi.yaml describes it. */
@Path("/v1/tables/{keyspace}/{table}/rows")
public final class RowsResource {
    /** None is a type that a browser sends from any page without asking the server first. */
    private static final Map<String, FileFormat> FORMATS = Map.of(
            "text/csv", FileFormat.CSV,
            "text/tab-separated-values", FileFormat.CSV,
            "application/json", FileFormat.JSON,
            "application/x-ndjson", FileFormat.JSON_LINES,
            "application/ndjson", FileFormat.JSON_LINES,
            "application/jsonl", FileFormat.JSON_LINES,
            "application/jsonlines", FileFormat.JSON_LINES,
            "application/x-jsonlines", FileFormat.JSON_LINES);
    /** Each is at most 16 KiB. */
    private static final int CHUNKS_AHEAD = 128;

    private final Transfers transfers;

    RowsResource(Transfers transfers) {
        this.transfers = transfers;
    }

    @POST
    @Blocking
    public Response write(
            @PathParam("keyspace") String keyspace, @PathParam("table") String table, HttpServerRequest request) {
        Executor eventLoop = CallThread.current();
        LoadReport report = new LoadReport();
        try {
            MediaType type = mediaType(request);
            FileFormat format = type == null ? null : FORMATS.get(type.type() + "/" + type.subtype());
            if (type == null || format == null || request.headers().contains(HttpHeaders.CONTENT_ENCODING)) {
                return JsonResponses.failure(
                        Response.Status.UNSUPPORTED_MEDIA_TYPE.getStatusCode(),
                        INVALID.exception("The Content-Type must be text/csv, application/x-ndjson or"
                                + " application/json, with no Content-Encoding"));
            }
            transfers.run(() -> {
                try (Load load = transfers.load(HttpCaller.current(), keyspace, table, report)) {
                    load.addFile(format, options(request, type), body(request, eventLoop));
                }
            });
            return report.respond(null);
        } catch (RuntimeException e) {
            return report.respond(Failures.explain(e));
        } finally {
            // Many clients read no answer until they have sent all.
            eventLoop.execute(() -> discardBody(request));
        }
    }

    private static @Nullable MediaType mediaType(HttpServerRequest request) {
        try {
            return MediaType.parse(String.valueOf(request.getHeader(HttpHeaders.CONTENT_TYPE)));
        } catch (IllegalArgumentException malformed) {
            return null;
        }
    }

    private static Map<String, String> options(HttpServerRequest request, MediaType type) {
        Map<String, String> options = new HashMap<>();
        for (Map.Entry<String, String> parameter : request.params(true)) {
            if (options.put(parameter.getKey(), parameter.getValue()) != null) {
                throw INVALID.exception("The option %s is given twice", parameter.getKey());
            }
        }
        type.parameters().get("charset").forEach(charset -> options.putIfAbsent("encoding", charset));
        return options;
    }

    private static InputStream body(HttpServerRequest request, Executor eventLoop) {
        Arrivals<Buffer> chunks = new Arrivals<>(() -> eventLoop.execute(() -> fetchOne(request)));
        eventLoop.execute(() -> {
            if (request.isEnded()) {
                chunks.end();
            } else if (request.response().closed()) {
                chunks.cutOff();
            } else {
                request.pause()
                        .handler(chunks::add)
                        .endHandler(unused -> chunks.end())
                        .exceptionHandler(cause -> chunks.cutOff())
                        .fetch(CHUNKS_AHEAD);
            }
        });
        return new ArrivingBytes<>(ByteBuffer.allocate(0), chunks, chunk -> ByteBuffer.wrap(chunk.getBytes()));
    }

    private static void fetchOne(HttpServerRequest request) {
        if (!request.isEnded()) {
            request.fetch(1);
        }
    }

    private static void discardBody(HttpServerRequest request) {
        if (!request.isEnded()) {
            request.handler(null).resume();
        }
    }
}
