package io.manto.benchmarks.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Streams;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** {@code POST /v1/cql} over HTTP/1.1, with a socket for each request in flight. */
final class RestConnection implements Connection {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int MOST_SOCKETS = 1024;

    private final Vertx vertx = Vertx.vertx();
    private final Context eventLoop = vertx.getOrCreateContext();
    private final HttpClient client = vertx.createHttpClient(new PoolOptions().setHttp1MaxSize(MOST_SOCKETS));
    private final int port;
    private final String keyspace;
    private final List<String> statements = new ArrayList<>();
    private final Replies replies = new Replies();

    RestConnection(Endpoint endpoint, String keyspace) {
        this.port = endpoint.httpPort();
        this.keyspace = keyspace;
    }

    @Override
    public int prepare(String cql) {
        statements.add(cql);
        return statements.size() - 1;
    }

    @Override
    public void send(int slot, int statement, Object[] values) throws IOException {
        byte[] body = JSON.writeValueAsBytes(
                Map.of("cql", statements.get(statement), "keyspace", keyspace, "values", values));
        eventLoop.runOnContext(unused -> replies.expect(slot, post(body).toCompletionStage()));
    }

    private Future<long[]> post(byte[] body) {
        return client.request(HttpMethod.POST, port, "127.0.0.1", "/v1/cql")
                .compose(request -> request.putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
                        .send(Buffer.buffer(body)))
                .compose(response -> response.body().map(answer -> firstColumn(response, answer)));
    }

    private static long[] firstColumn(HttpClientResponse response, Buffer body) {
        try {
            if (response.statusCode() != 200) {
                throw new IOException(body.toString());
            }
            JsonNode rows = JSON.readTree(body.getBytes()).path("rows");
            return Streams.stream(rows)
                    .mapToLong(row -> row.elements().next().asLong())
                    .toArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Reply receive() throws IOException {
        return replies.take();
    }

    @Override
    public void close() {
        vertx.close().toCompletionStage().toCompletableFuture().join();
    }
}
