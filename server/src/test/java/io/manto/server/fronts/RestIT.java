package io.manto.server.fronts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.manto.core.error.Limits;
import io.manto.core.type.ValueJson;
import io.manto.server.testing.TestServer;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestIT {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static TestServer server;

    @BeforeAll
    static void start(@TempDir Path directory) throws Exception {
        server = TestServer.start(directory, "--fsync=false");
        post("{'cql': 'CREATE KEYSPACE ks WITH replication = {`class`: `SimpleStrategy`, `replication_factor`: 1}'}");
        post("{'cql': 'CREATE TABLE ks.t (p int, c bigint, d decimal, f list<double>, s text, PRIMARY KEY (p, c))'}");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void losesNoPrecision() throws Exception {
        String row = "{'c': 9007199254740993, 'd': 0.10000000000000000000010, 'f': ['NaN', 0.1], 's': 'é\\n語'}";
        post("{'cql': 'INSERT INTO t (p, c, d, f, s) VALUES (1, ?, ?, ?, ?)', 'keyspace': 'ks', 'values': " + row
                + "}");
        HttpResponse<String> response = post("{'cql': 'SELECT c, d, f, s FROM ks.t WHERE p = ?', 'values': [1]}");
        assertThat(response.body())
                .contains(
                        json("'rows': [" + row + "], 'paging_state': null"),
                        json("{'name': 'f', 'type': 'list<double>'}"));
    }

    @Test
    void sortsAnInOfPartitionsWhole() throws Exception {
        post("{'cql': 'INSERT INTO ks.t (p, c) VALUES (3, 2)'}");
        post("{'cql': 'INSERT INTO ks.t (p, c) VALUES (4, 1)'}");
        assertThat(post("{'cql': 'SELECT p FROM ks.t WHERE p IN (3, 4) ORDER BY c', 'page_size': 1}")
                        .body())
                .contains(json("[{'p': 4}, {'p': 3}], 'paging_state': null"));
    }

    @Test
    void pages() throws Exception {
        post(
                "{'cql': 'BEGIN BATCH INSERT INTO t (p, c) VALUES (2, 1) INSERT INTO t (p, c) VALUES (2, 2) APPLY BATCH', 'keyspace': 'ks'}");
        String select = "{'cql': 'SELECT c FROM ks.t WHERE p = 2', 'page_size': 1, 'paging_state': %s}";
        JsonNode first = ValueJson.read(post(select.formatted("null")).body());
        assertThat(first.get("rows")).hasToString(json("[{'c':1}]"));
        assertThat(post(select.formatted(first.get("paging_state"))).body()).contains(json("[{'c': 2}]"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{",
                "[]",
                "null",
                "{'cql': 1}",
                "{'cql': 'USE ks'} x",
                "{'cql': 'USE ks', 'cql': 'USE ks'}",
                "{'cql': 'USE ks', 'pagesize': 1}",
                "{'cql': 'USE ks', 'page_size': 1.5}",
                "{'cql': 'USE ks', 'values': [1]}",
                "{'cql': 'SELECT * FROM ks.t WHERE p = ?', 'values': [1e999999999999]}",
                "{'cql': 'SELECT * FROM ks.t WHERE p = ?', 'values': ['x']}"
            })
    void refusesABadRequest(String body) throws Exception {
        assertFailure(post(body), 400, "INVALID");
    }

    @Test
    void givesEachFailureItsStatus() throws Exception {
        assertFailure(post("{'cql': 'SELEC'}"), 400, "SYNTAX");
        assertFailure(post("{'cql': 'SELECT * FROM ks.t', 'paging_state': '*'}"), 400, "PROTOCOL");
        assertFailure(post("{'cql': 'SELECT * FROM ks.t', 'paging_state': 'AAAA'}"), 400, "PROTOCOL");
        assertFailure(post("{'cql': 'CREATE ROLE r'}"), 403, "UNAUTHORIZED");
        assertFailure(post("{'cql': 'CREATE TABLE ks.t (p int PRIMARY KEY)'}"), 409, "ALREADY_EXISTS");
        assertFailure(post("[".repeat(100_000)), 400, "INVALID");
        assertFailure(post("{'cql': 'USE ks', 'values': [" + "[],".repeat(5_000_000) + "0]}"), 400, "INVALID");
        assertFailure(post(" ".repeat(Limits.REQUEST_BYTES + 1)), 413, "INVALID");
        assertThat(post("{'cql': 'USE ks'}" + " ".repeat(12 << 20)).statusCode())
                .isEqualTo(200);
    }

    @Test
    void takesOnlyJson() throws IOException {
        assertThat(status("POST /v1/cql", "Host: localhost")).isEqualTo(415);
        assertThat(status("POST /v1/cql", "Host: localhost", "Content-Type: text/plain"))
                .isEqualTo(415);
        assertThat(status("POST /v1/cql", "Host: localhost", "Content-Type: application/json; charset=UTF-8"))
                .isEqualTo(400);
    }

    @ParameterizedTest
    @ValueSource(strings = {"POST /v1/cql", "GET /q/metrics", "GET /q/health/ready", "GET /q/openapi", "GET /missing"})
    void refusesAForeignHostOrOriginOnEveryRoute(String route) throws IOException {
        assertThat(status(route, "Host: elsewhere.example")).isEqualTo(403);
        assertThat(status(route, "Host: 127.0.0.1.elsewhere.example:8080")).isEqualTo(403);
        assertThat(status(route, "Host: localhost:8080", "Origin: http://elsewhere.example"))
                .isEqualTo(403);
        assertThat(status(route, "Host: localhost:8080", "Origin: http://localhost:3000"))
                .isEqualTo(403);
        assertThat(status(route, "Host: localhost:8080", "Origin: null")).isEqualTo(403);
        assertThat(status(route, "Host: [::1]:8080", "Origin: http://[::1]:8080"))
                .isNotEqualTo(403);
    }

    @Test
    void describesItself() throws Exception {
        assertThat(server.get("/q/openapi").body()).contains("/v1/cql", "paging_state");
    }

    private static void assertFailure(HttpResponse<String> response, int status, String code) {
        assertThat(response.body()).startsWith(json("{'code': '" + code + "'"));
        assertThat(response.statusCode()).isEqualTo(status);
    }

    /** A quote stands for a double quote, and a backtick for a quote. */
    private static String json(String text) {
        return text.replace('\'', '"').replace('`', '\'');
    }

    private static HttpResponse<String> post(String body) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.httpPort() + "/v1/cql"))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json(body)))
                .build();
        return CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
    }

    /** By hand, since Java's client sets the Host itself. */
    private static int status(String route, String... headers) throws IOException {
        try (Socket socket = new Socket("127.0.0.1", server.httpPort())) {
            socket.setSoTimeout(60_000);
            String request = route + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\nContent-Length: 0\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return Integer.parseInt(new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9));
        }
    }
}
