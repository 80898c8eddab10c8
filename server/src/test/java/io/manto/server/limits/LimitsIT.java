package io.manto.server.limits;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import com.datastax.oss.driver.api.core.servererrors.ProtocolError;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.io.Closer;
import com.google.protobuf.ByteString;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.manto.api.v1.BatchRequest;
import io.manto.api.v1.ExecuteRequest;
import io.manto.api.v1.GatewayGrpc;
import io.manto.api.v1.PrepareRequest;
import io.manto.api.v1.Value;
import io.manto.core.error.Limits;
import io.manto.server.testing.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Every stated limit, on a server with a small heap, which exits if it runs out. */
class LimitsIT {
    private static final String HEAP = "-Xmx448m";
    private static final String MEBIBYTE = "v".repeat(1 << 20);

    @TempDir
    static Path directory;

    private static TestServer server;
    private static CqlSession session;
    private static ManagedChannel channel;
    private static GatewayGrpc.GatewayBlockingStub gateway;

    @BeforeAll
    static void start() {
        open();
        session.execute("CREATE TABLE t (p int PRIMARY KEY, v text, n varint, l list<int>, m map<int, text>)");
        session.execute("CREATE TABLE wide (p int, c int, v text, PRIMARY KEY (p, c))");
        session.execute("CREATE TABLE keyed (p text, c text, v text, PRIMARY KEY (p, c))");
        session.execute("CREATE INDEX ON keyed (v)");
    }

    private static void open() {
        server = TestServer.startWithHeap(HEAP, directory, "--fsync=false");
        session = server.connect("ks");
        channel = ManagedChannelBuilder.forAddress("127.0.0.1", server.httpPort())
                .usePlaintext()
                .build();
        gateway = GatewayGrpc.newBlockingStub(channel);
    }

    @AfterAll
    static void stop() {
        String output = server.process().output();
        server.close();
        channel.shutdownNow();
        session.close();
        assertThat(output).doesNotContain("OutOfMemory");
    }

    @TestFactory
    Stream<DynamicTest> eachInterfaceRefusesAnExcessAndCarriesOn() {
        return Excess.all().stream()
                .flatMap(excess -> fronts().entrySet().stream()
                        .map(front -> dynamicTest(excess + " by " + front.getKey(), () -> {
                            assertThat(front.getValue().refusal(excess.cql(), excess.values()))
                                    .hasValueSatisfying(message -> assertThat(message)
                                            .containsPattern(excess.refusal())
                                            .hasSizeLessThan(2000));
                            assertThat(front.getValue().refusal("SELECT p FROM t LIMIT 1", List.of()))
                                    .isEmpty();
                        })));
    }

    @Test
    void aFullRowRefusesToGrowButCanShrinkAndSurvivesACrash() throws Exception {
        int room = (Limits.ROW_BYTES >> 20) - 1;
        for (List<Integer> keys :
                Lists.partition(IntStream.range(0, room).boxed().toList(), 5)) {
            session.execute("UPDATE t SET m = m + ? WHERE p = 7", Maps.toMap(keys, key -> MEBIBYTE));
        }
        for (Front front : fronts().values()) {
            assertThat(front.refusal("UPDATE t SET m[-1] = ? WHERE p = 7", List.of(MEBIBYTE)))
                    .hasValueSatisfying(message -> assertThat(message).contains("Row too large"));
        }
        String acrossShards =
                "BEGIN BATCH UPDATE wide SET v = '' WHERE p IN (%s) AND c = -1;".formatted(Excess.numbers(20))
                        + " UPDATE t SET v = ? WHERE p = 7 APPLY BATCH";
        assertThatThrownBy(() -> session.execute(acrossShards, MEBIBYTE)).hasMessageContaining("Row too large");
        assertThat(session.execute("SELECT p FROM wide WHERE c = -1 ALLOW FILTERING"))
                .isEmpty();
        session.execute("DELETE m[0] FROM t WHERE p = 7");
        session.execute("UPDATE t SET m[-1] = ? WHERE p = 7", MEBIBYTE);

        stop();
        open();
        assertThat(session.execute("SELECT map_keys(m) FROM t WHERE p = 7")
                        .one()
                        .getSet(0, Integer.class))
                .hasSize(room)
                .contains(-1)
                .doesNotContain(0);
        session.execute("DELETE FROM t WHERE p = 7");
    }

    @Test
    void pagesAreShortButLoseNothingAndAnUnpagedResultIsBounded() {
        int rows = 130;
        for (int row = 0; row < rows; row++) {
            session.execute("INSERT INTO wide (p, c, v) VALUES (100, ?, ?)", row, MEBIBYTE.substring(1 << 19));
        }
        SimpleStatement query = SimpleStatement.newInstance("SELECT c, v FROM wide WHERE p = 100");
        ResultSet pages = session.execute(query.setPageSize(5000));

        assertThat(pages.getAvailableWithoutFetching()).isLessThan(4);
        assertThat(pages.map(row -> row.getInt(0)).all())
                .isEqualTo(IntStream.range(0, rows).boxed().toList());
        assertThatThrownBy(() -> session.execute(query))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining("without paging");
        assertThatThrownBy(() -> session.execute(query.setPageSize(1).setPagingState(ByteBuffer.allocate(40))))
                .isInstanceOf(ProtocolError.class);
    }

    @TestFactory
    Stream<DynamicTest> largeRequestsAtOnceAreShedAndTheirRoomComesBack() {
        List<String> value = List.of("v".repeat(10 << 20));
        String read = "SELECT p FROM t WHERE p = -1 AND v = ? ALLOW FILTERING";
        return fronts().entrySet().stream()
                .filter(front -> !front.getKey().equals("CQL"))
                .map(front -> dynamicTest(front.getKey(), () -> {
                    ExecutorService clients = Executors.newCachedThreadPool();
                    Callable<Optional<String>> request = () -> front.getValue().refusal(read, value);
                    List<String> refusals = new ArrayList<>();
                    for (Future<Optional<String>> answer : clients.invokeAll(Collections.nCopies(32, request))) {
                        answer.get().ifPresent(refusals::add);
                    }
                    assertThat(refusals).isNotEmpty().allMatch(message -> message.contains("Too many large requests"));
                    clients.shutdown();
                    for (int again = 0; again < 5; again++) {
                        assertThat(request.call()).isEmpty();
                    }
                }));
    }

    @Test
    void aBatchHasAtMostSoManyStatements() {
        String insert = "INSERT INTO t (p) VALUES (1)";
        BatchRequest batch = BatchRequest.newBuilder()
                .setKeyspace("ks")
                .addAllStatements(Collections.nCopies(
                        Limits.BATCH_STATEMENTS + 1,
                        BatchRequest.Statement.newBuilder().setCql(insert).build()))
                .build();
        // A native frame cannot count so high, and a statement's text cannot hold so many.
        assertThatThrownBy(() -> gateway.batch(batch)).hasMessageContaining("Batch too large");
    }

    @Test
    void aGrpcMessageOfEmptyValuesIsNotParsed() {
        ExecuteRequest request = ExecuteRequest.newBuilder()
                .setCql("SELECT * FROM ks.t")
                .addAllValues(Collections.nCopies(Limits.REQUEST_BYTES / 2 - 100, Value.getDefaultInstance()))
                .build();
        assertThatThrownBy(() -> gateway.execute(request)).hasMessageContaining("over 1000000 values");
    }

    @Test
    void oldPreparedStatementsMakeWay() {
        List<ByteString> ids = IntStream.range(0, 100)
                .mapToObj(i -> gateway.prepare(PrepareRequest.newBuilder()
                                .setCql("UPDATE ks.t SET v = '" + "v".repeat(30_000) + "' WHERE p = " + i)
                                .build())
                        .getPreparedId())
                .toList();
        assertThatThrownBy(() -> ids.forEach(id -> gateway.execute(
                        ExecuteRequest.newBuilder().setPreparedId(id).build())))
                .hasMessageContaining("NOT_FOUND");
    }

    @Test
    void connectionsPastTheLimitAreTurnedAway() throws Exception {
        byte[] options = {4, 0, 0, 0, 5, 0, 0, 0, 0};
        assertThat(firstOtherAnswer(server.cqlPort(), options, "CQL_VERSION")).contains("Too many connections");
        byte[] probe = "GET /q/health/live HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(US_ASCII);
        assertThat(firstOtherAnswer(server.httpPort(), probe, "HTTP/1.1 200")).isEmpty();
        assertThat(session.execute("SELECT key FROM system.local")).hasSize(1);
    }

    /** Opens connections and keeps them, until one answers in another way. A reset counts as silence. */
    private static String firstOtherAnswer(int port, byte[] request, String usual) throws IOException {
        byte[] buffer = new byte[200];
        try (Closer sockets = Closer.create()) {
            for (int open = 0; open <= Limits.CONNECTIONS; open++) {
                Socket socket = sockets.register(new Socket(InetAddress.getLoopbackAddress(), port));
                String answer;
                try {
                    socket.getOutputStream().write(request);
                    answer = new String(
                            buffer, 0, Math.max(0, socket.getInputStream().read(buffer)), US_ASCII);
                } catch (SocketException reset) {
                    answer = "";
                }
                if (!answer.contains(usual)) {
                    assertThat(open).isGreaterThan(Limits.CONNECTIONS - 100);
                    return answer;
                }
            }
        }
        throw new AssertionError("Every connection was served");
    }

    private static Map<String, Front> fronts() {
        return Map.of("CQL", Front.cql(session), "gRPC", Front.grpc(channel), "REST", Front.rest(server.httpPort()));
    }
}
