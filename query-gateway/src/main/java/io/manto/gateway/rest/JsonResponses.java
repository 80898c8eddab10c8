package io.manto.gateway.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.manto.core.error.MantoException;
import io.manto.core.type.ValueJson;
import io.manto.gateway.engine.Result;
import io.manto.gateway.frontend.Answer;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Base64;
import java.util.List;

/** The engine's results and failures as HTTP responses. */
public final class JsonResponses {
    private static final Result.Rows NO_ROWS = new Result.Rows(List.of(), List.of(), null);

    private JsonResponses() {}

    public static Response failure(int status, MantoException failure) {
        return respond(status, toJson(failure));
    }

    static String toJson(MantoException failure) {
        return "{\"code\": \"" + failure.code() + "\", \"message\": " + ValueJson.quote(failure.getMessage()) + "}\n";
    }

    static void send(HttpServerResponse response, int status, String json) {
        if (!response.closed()) {
            response.setStatusCode(status)
                    .putHeader(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON)
                    .end(Buffer.buffer(json.getBytes(UTF_8)));
        }
    }

    static String toJson(Answer answer) {
        Result.Rows page = answer.result() instanceof Result.Rows rows ? rows : NO_ROWS;
        List<String> names = page.columns().stream()
                .map(column -> ValueJson.quote(column.name()))
                .toList();
        StringBuilder json = new StringBuilder(512).append("{\"columns\": [");
        for (int i = 0; i < names.size(); i++) {
            json.append(separator(i)).append("{\"name\": ").append(names.get(i)).append(", \"type\": ");
            json.append(ValueJson.quote(page.columns().get(i).type().toCql())).append('}');
        }
        json.append("], \"rows\": [");
        appendRows(json, page, names);
        byte[] pagingState = page.pagingState();
        json.append("], \"paging_state\": ");
        json.append(
                pagingState == null
                        ? "null"
                        : ValueJson.quote(Base64.getEncoder().encodeToString(pagingState)));
        appendExtras(json, answer);
        return json.append("}\n").toString();
    }

    private static void appendRows(StringBuilder json, Result.Rows page, List<String> names) {
        for (int position = 0; position < page.rows().size(); position++) {
            var row = page.rows().get(position);
            json.append(separator(position)).append('{');
            for (int i = 0; i < row.length; i++) {
                json.append(separator(i)).append(names.get(i)).append(": ");
                ValueJson.appendLossless(json, page.columns().get(i).type(), row[i]);
            }
            json.append('}');
        }
    }

    private static void appendExtras(StringBuilder json, Answer answer) {
        if (!answer.warnings().isEmpty()) {
            json.append(
                    answer.warnings().stream().map(ValueJson::quote).collect(joining(", ", ", \"warnings\": [", "]")));
        }
        if (answer.result() instanceof Result.KeyspaceChosen chosen) {
            json.append(", \"keyspace\": ").append(ValueJson.quote(chosen.keyspace()));
        }
        if (answer.traceId() != null) {
            json.append(", \"trace_id\": \"").append(answer.traceId()).append('"');
        }
    }

    private static String separator(int position) {
        return position == 0 ? "" : ", ";
    }

    private static Response respond(int status, String json) {
        return Response.status(status)
                .type(MediaType.APPLICATION_JSON_TYPE)
                .entity(json.getBytes(UTF_8))
                .build();
    }
}
