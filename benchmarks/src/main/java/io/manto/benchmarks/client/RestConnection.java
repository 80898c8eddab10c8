package io.manto.benchmarks.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** {@code POST /v1/cql} over HTTP/1.1, through the JDK's client. */
final class RestConnection implements Connection {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .executor(Runnable::run)
            .build();
    private final URI address;
    private final String keyspace;
    private final List<String> statements = new ArrayList<>();
    private final Replies replies = new Replies();

    RestConnection(Endpoint endpoint, String keyspace) {
        this.address = URI.create("http://127.0.0.1:" + endpoint.httpPort() + "/v1/cql");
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
        HttpRequest request = HttpRequest.newBuilder(address)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        replies.expect(
                slot,
                client.sendAsync(request, HttpResponse.BodyHandlers.ofString()).thenApply(RestConnection::firstColumn));
    }

    private static long[] firstColumn(HttpResponse<String> response) {
        try {
            if (response.statusCode() != 200) {
                throw new IOException(response.body());
            }
            JsonNode rows = JSON.readTree(response.body()).path("rows");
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
        // Java 17's client has nothing to close; its connections go when it does.
    }
}
