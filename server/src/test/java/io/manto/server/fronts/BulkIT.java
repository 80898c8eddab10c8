package io.manto.server.fronts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import io.manto.api.v1.BackupRequest;
import io.manto.api.v1.BackupsGrpc;
import io.manto.api.v1.BulkGrpc;
import io.manto.api.v1.ExportRequest;
import io.manto.api.v1.Format;
import io.manto.api.v1.Row;
import io.manto.api.v1.Value;
import io.manto.api.v1.WriteRequest;
import io.manto.api.v1.WriteResponse;
import io.manto.core.error.Limits;
import io.manto.server.client.Client;
import io.manto.server.client.ClientOptions;
import io.manto.server.command.MantoCommand;
import io.manto.server.config.Ports;
import io.manto.server.testing.TestServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** Bulk writes, import and export against a server with logins. The ingest module tests how files are read. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class BulkIT {
    private static final String PASSWORD = "s3cret";

    @TempDir
    private static Path directory;

    private static TestServer server;
    private static CqlSession session;
    private static Client admin;

    private final StringWriter printed = new StringWriter();

    @BeforeAll
    static void start() throws IOException {
        Path password = Files.writeString(directory.resolve("password"), PASSWORD + "\n");
        server = TestServer.start(directory.resolve("data"), "--fsync=false", "--admin-password-file=" + password);
        session = server.sessions().withAuthCredentials("admin", PASSWORD).build();
        run("CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
        run("USE ks", "CREATE TYPE place (name text, \"Since\" date, tags frozen<set<text>>)");
        admin = connect("admin");
    }

    @AfterAll
    static void stop() {
        String output = server.process().output();
        admin.close();
        session.close();
        server.close();
        assertThat(output).doesNotContain("ERROR");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl.gz"})
    void aRoundTripChangesNothing(String format) {
        String kind = format.replace(".", "_");
        String from = "wide_" + kind;
        assertComesBack(
                from,
                format,
                "(p int, c text, s text STATIC, v text, n double, l list<text>, u place,"
                        + " m map<frozen<place>, frozen<tuple<blob, duration>>>, PRIMARY KEY (p, c))",
                "INSERT INTO %s (p, s) VALUES (1, 'only static')",
                "INSERT INTO %s (p, c, v, n, l) VALUES (2, '', '', NaN, ['', 'null', 'a\\b\"'])",
                "INSERT INTO %s (p, c, s, v, n) VALUES (2, 'null', '=1+1', 'a\r\nb\\n', blob_as_double(0x))",
                "INSERT INTO %s (p, c, u) VALUES (3, '-', {name: 'it''s', \"Since\": '2024-02-29'})",
                "INSERT INTO %s (p, c, m) VALUES (3, ' ', {{tags: {''}}: (0x, -1d2h), {name: ''}: (null, 1s)})",
                "INSERT INTO %s (p, c, v) VALUES (4, 'long', '" + "é,\"\n".repeat(50_000) + "')");
        assertComesBack(
                "counters_" + kind,
                format,
                "(p int, c int, s counter STATIC, a counter, b counter, PRIMARY KEY (p, c))",
                "UPDATE %s SET s = s + 5 WHERE p = 1",
                "UPDATE %s SET s = s + 7, a = a - 3 WHERE p = 2 AND c = 1",
                "UPDATE %s SET b = b + 0 WHERE p = 2 AND c = 2");
    }

    /** The first has more digits than a write has bytes, and the second is larger than one write may be. */
    @Test
    void theLargestRowsComeBack() throws IOException {
        run("CREATE TABLE big (k int PRIMARY KEY, b blob, l list<text>, m map<int, text>)");
        String text = "x".repeat(6 << 20);
        session.execute("INSERT INTO big (k, b) VALUES (1, ?)", ByteBuffer.allocate(9 << 20));
        session.execute("UPDATE big SET m = ? WHERE k = 2", Map.of(1, text, 2, "y"));
        session.execute("UPDATE big SET l = ? WHERE k = 2", List.of(text, "z", text));
        run("CREATE TABLE big_copy (k int PRIMARY KEY, b blob, l list<text>, m map<int, text>)");

        assertThat(manto("admin", "export", "ks.big", file("big.jsonl"))).isZero();
        assertThat(manto("admin", "import", "ks.big_copy", file("big.jsonl")))
                .as("%s", printed)
                .isZero();

        assertThat(manto("admin", "export", "ks.big_copy", file("copy.jsonl"))).isZero();
        assertThat(Files.size(directory.resolve("big.jsonl"))).isGreaterThan(36 << 20);
        assertThat(Files.mismatch(directory.resolve("big.jsonl"), directory.resolve("copy.jsonl")))
                .isEqualTo(-1);
    }

    @Test
    void aRowThatItsShardRefusesIsRejectedAlone() throws IOException {
        run("CREATE TABLE brimming (k int PRIMARY KEY, a blob, b blob, v text)");
        session.execute("INSERT INTO brimming (k, a) VALUES (1, ?)", ByteBuffer.allocate(10 << 20));
        session.execute("INSERT INTO brimming (k, b) VALUES (1, ?)", ByteBuffer.allocate((10 << 20) - 1000));

        JsonNode report =
                post("admin", "brimming/rows", "text/csv", "k,v\n2,a\n1," + "x".repeat(70_000) + "\n3,b\n", 200);

        assertThat(report.get("written").asInt()).isEqualTo(2);
        assertThat(report.at("/rejections/0/line").asInt()).isEqualTo(3);
        run("DELETE FROM brimming WHERE k = 1");
        assertThat(rows("brimming")).hasSize(2);
    }

    @Test
    void anExportOrBackupThatIsNotReadHoldsUpNoOtherCall() throws Exception {
        run("CREATE TABLE stalled (k int PRIMARY KEY, b blob)");
        session.execute("INSERT INTO stalled (k, b) VALUES (1, ?)", ByteBuffer.allocate(4 << 20));
        var request = ExportRequest.newBuilder()
                .setKeyspace("ks")
                .setTable("stalled")
                .setFormat(Format.CSV)
                .build();
        try (Client client = connect("admin")) {
            var bulk = BulkGrpc.newBlockingV2Stub(client.channel());
            BackupsGrpc.newBlockingV2Stub(client.channel())
                    .backup(BackupRequest.getDefaultInstance())
                    .read();
            bulk.export(request).read();
            bulk.export(request).read();

            long bytes = 0;
            for (var last = bulk.export(request); last.hasNext(); ) {
                bytes += last.read().getData().size();
            }
            assertThat(bytes).isGreaterThan(8 << 20);
        }
    }

    @Test
    void aLargeBodyAppliesInOrderAndListsEveryRejection() throws IOException {
        run("CREATE TABLE ordered (k int PRIMARY KEY, v int)");
        String rows = IntStream.range(0, 120_000)
                .mapToObj(i -> i % 4 == 0 ? "x,0" : i % 1000 + "," + -i)
                .collect(joining("\n", "k,v\n", ""));
        JsonNode report = post("admin", "ordered/rows", "text/csv", rows, 200);
        assertThat(report.get("written").asInt()).isEqualTo(90_000);
        assertThat(report.get("rejections"))
                .hasSize(report.get("rejected").asInt())
                .hasSize(30_000);
        assertThat(report.at("/rejections/29999/line").asInt()).isEqualTo(119_998);
        assertThat(session.execute("SELECT k, v FROM ordered").all())
                .hasSize(750)
                .allMatch(row -> row.getInt("v") == -119_000 - row.getInt("k"));
    }

    @Test
    void aStopSaysWhatWasWrittenBeforeIt() throws IOException {
        run("CREATE TABLE days (k int PRIMARY KEY, d date)");
        String rows = "{\"k\": 1}\n{\"k\": 2, \"d\": \"1/2/2024\"}\n" + "{\"k\": 3}\n".repeat(400_000);
        JsonNode report = post("admin", "days/rows", "application/x-ndjson", rows, 400);
        assertThat(report.get("message").asText()).contains("Line 2", "1/2/2024", "--date-order");
        assertThat(report.get("written").asInt()).isOne();
        post("admin", "days/rows?date-order=dmy&dry-run", "application/json", "[{\"k\": 4}]", 200);
        post("admin", "days/rows?date-order=dmy", "application/json", "[{\"k\": 2, \"d\": \"1/2/2024\"}]", 200);
        assertThat(rows("days")).containsExactly("[k:1, d:NULL]", "[k:2, d:'2024-02-01']");
    }

    @Test
    void restRefusesWhatItCannotLoad() throws IOException {
        run("CREATE TABLE guarded (k int PRIMARY KEY)", "CREATE ROLE reader WITH LOGIN = true AND PASSWORD = 's3cret'");
        post("admin", "guarded/rows", "text/plain", "k\n1", 415);
        post("admin", "guarded/rows?colour=red", "text/csv", "k\n1", 400);
        post("admin", "missing/rows", "text/csv", "k\n1", 400);
        post("reader", "guarded/rows", "text/csv", "k\n1", 403);
        assertThat(manto("reader", "export", "ks.guarded", file("secret.csv"))).isOne();
        assertThat(printed.toString()).contains("no SELECT permission");
        assertThat(rows("guarded")).isEmpty();
    }

    @Test
    void aStreamReportsAsItGoesAndEndsWithItsPermission() throws Exception {
        run(
                "CREATE TABLE streamed (k int PRIMARY KEY)",
                "CREATE ROLE writer WITH LOGIN = true AND PASSWORD = 's3cret'",
                "GRANT MODIFY ON streamed TO writer");
        try (Client writer = connect("writer")) {
            BlockingClientCall<WriteRequest, WriteResponse> call =
                    BulkGrpc.newBlockingV2Stub(writer.channel()).write();
            call.write(keys("1", "x")
                    .setKeyspace("ks")
                    .setTable("streamed")
                    .addColumns("k")
                    .build());
            WriteResponse report = call.read();
            assertThat(report.getWritten()).isOne();
            assertThat(report.getRejectionsList())
                    .singleElement()
                    .matches(rejection ->
                            rejection.getLine() == 2 && rejection.getCause().contains("'x'"));
            run("ALTER TABLE streamed ADD v int");
            for (int written = 2; written <= 3; written++) {
                call.write(keys("2").build());
                assertThat(call.read().getWritten()).isEqualTo(written);
            }
            run("REVOKE MODIFY ON streamed FROM writer");
            call.write(keys("3").build());
            assertThat(call.read().getWritten()).isEqualTo(3);
            assertThatThrownBy(call::read).hasMessageStartingWith("PERMISSION_DENIED");
        }
        assertThat(rows("streamed")).containsExactly("[k:1, v:NULL]", "[k:2, v:NULL]");
    }

    @Test
    void aMessageOfTooManyValuesIsRefused() throws Exception {
        BlockingClientCall<WriteRequest, WriteResponse> call =
                BulkGrpc.newBlockingV2Stub(admin.channel()).write();
        call.write(WriteRequest.newBuilder()
                .addAllRows(Collections.nCopies(Limits.GRPC_VALUES + 1, Row.getDefaultInstance()))
                .build());
        assertThatThrownBy(call::read).hasMessageContaining("has over 1000000 values");
    }

    /** A place that was not given back would stay taken until the idle limit, which is longer than this test's. */
    @Test
    @Timeout(value = 3, unit = TimeUnit.MINUTES)
    void loadsThatLoseTheirConnectionGiveBackTheirPlaces() throws Exception {
        run("CREATE TABLE abandoned (k int PRIMARY KEY)");
        for (int round = 0; round < 2; round++) {
            try (ServerSocket relay = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                    Client client = CommandLine.populateCommand(
                                    new ClientOptions(), login("admin", relay.getLocalPort()))
                            .connect();
                    Socket upstream = new Socket(relay.getInetAddress(), server.httpPort())) {
                inBackground(() -> {
                    try (Socket downstream = relay.accept()) {
                        inBackground(() -> downstream.getInputStream().transferTo(upstream.getOutputStream()));
                        return upstream.getInputStream().transferTo(downstream.getOutputStream());
                    }
                });
                for (int loads = 0; loads < 17; loads++) {
                    startLoad(client, "abandoned");
                }
            }
        }
    }

    @Test
    void importFailsIfARowIsRejectedAndKeepsControlsFromTheTerminal() throws IOException {
        run("CREATE TABLE partly (k int PRIMARY KEY)");
        Files.writeString(directory.resolve("partly.CSV"), "k\n1\n\u001b[2J\n");
        assertThat(manto("admin", "import", "KS.Partly", file("partly.CSV"))).isOne();
        assertThat(printed.toString())
                .contains("Rejected line 3", "Imported 1 row into KS.Partly and rejected 1 row")
                .doesNotContain("\u001b");
    }

    @Test
    void aFailedExportLeavesTheOldFile(@TempDir Path folder) throws IOException {
        Path good = Files.writeString(folder.resolve("good.csv"), "good");
        assertThat(manto("admin", "export", "ks.missing", good.toString())).isOne();
        assertThat(manto("nobody", "export", "ks.missing", good.toString())).isOne();
        assertThat(execute("export", "ks.t", good.toString(), "--url=http://127.0.0.1:" + Ports.free()))
                .isOne();
        assertThat(printed.toString()).containsSubsequence("does not exist", "refused the login", "No server answers");
        assertThat(good).hasContent("good");
        assertThat(folder.toFile().list()).containsExactly("good.csv");
    }

    /** Asks until the server has a place for it, and leaves it open. */
    private static void startLoad(Client client, String table) throws InterruptedException {
        while (true) {
            BlockingClientCall<WriteRequest, WriteResponse> call =
                    BulkGrpc.newBlockingV2Stub(client.channel()).write();
            try {
                call.write(keys("1")
                        .setKeyspace("ks")
                        .setTable(table)
                        .addColumns("k")
                        .build());
                assertThat(call.read().getWritten()).isOne();
                return;
            } catch (StatusException e) {
                assertThat(e).hasMessageContaining("loads and exports at once");
                Thread.sleep(500);
            }
        }
    }

    private static void inBackground(Callable<?> task) {
        new Thread(new FutureTask<>(task)).start();
    }

    private void assertComesBack(String table, String format, String definition, String... writes) {
        run("CREATE TABLE " + table + definition, "CREATE TABLE " + table + "_copy" + definition);
        Stream.of(writes).forEach(write -> run(write.formatted(table)));
        String file = file(table + "." + format);
        assertThat(manto("admin", "export", "ks." + table, file))
                .as("%s", printed)
                .isZero();
        assertThat(manto("admin", "import", "ks." + table + "_copy", file))
                .as("%s", printed)
                .isZero();
        assertThat(admin.execute("SELECT * FROM ks." + table + "_copy").getRowsList())
                .hasSize(writes.length)
                .isEqualTo(admin.execute("SELECT * FROM ks." + table).getRowsList());
    }

    private int manto(String user, String... arguments) {
        return execute(
                Stream.concat(Stream.of(arguments), Stream.of(login(user))).toArray(String[]::new));
    }

    private int execute(String... arguments) {
        PrintWriter writer = new PrintWriter(printed, true);
        return MantoCommand.commandLine().setOut(writer).setErr(writer).execute(arguments);
    }

    private static String[] login(String user) {
        return login(user, server.httpPort());
    }

    private static String[] login(String user, int port) {
        return new String[] {"--url=http://127.0.0.1:" + port, "--user=" + user, "--password-file=" + file("password")};
    }

    private static Client connect(String user) {
        return CommandLine.populateCommand(new ClientOptions(), login(user)).connect();
    }

    private static JsonNode post(String user, String path, String type, String body, int status) throws IOException {
        String login = Base64.getEncoder().encodeToString((user + ":" + PASSWORD).getBytes(UTF_8));
        HttpResponse<String> response =
                server.post("/v1/tables/ks/" + path, body, "Content-Type", type, "Authorization", "Basic " + login);
        assertThat(response.statusCode()).as("%.500s", response.body()).isEqualTo(status);
        return new ObjectMapper().readTree(response.body());
    }

    private static WriteRequest.Builder keys(String... keys) {
        WriteRequest.Builder request = WriteRequest.newBuilder();
        for (String key : keys) {
            request.addRows(Row.newBuilder().addValues(Value.newBuilder().setText(key)));
        }
        return request;
    }

    private static List<String> rows(String table) {
        return session.execute("SELECT * FROM " + table).all().stream()
                .map(row -> row.getFormattedContents())
                .sorted()
                .toList();
    }

    private static String file(String name) {
        return directory.resolve(name).toString();
    }

    private static void run(String... statements) {
        Stream.of(statements).forEach(session::execute);
    }
}
