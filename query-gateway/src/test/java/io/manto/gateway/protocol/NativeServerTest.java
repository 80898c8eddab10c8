package io.manto.gateway.protocol;

import static com.datastax.oss.protocol.internal.ProtocolConstants.ErrorCode.INVALID;
import static com.datastax.oss.protocol.internal.ProtocolConstants.ErrorCode.PROTOCOL_ERROR;
import static io.manto.gateway.protocol.RawClient.frame;
import static io.manto.gateway.protocol.RawClient.header;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.datastax.oss.protocol.internal.Frame;
import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.datastax.oss.protocol.internal.ProtocolConstants.FrameFlag;
import com.datastax.oss.protocol.internal.ProtocolConstants.Opcode;
import com.datastax.oss.protocol.internal.request.Batch;
import com.datastax.oss.protocol.internal.request.Execute;
import com.datastax.oss.protocol.internal.request.Options;
import com.datastax.oss.protocol.internal.request.Prepare;
import com.datastax.oss.protocol.internal.request.Query;
import com.datastax.oss.protocol.internal.request.Register;
import com.datastax.oss.protocol.internal.request.Startup;
import com.datastax.oss.protocol.internal.request.query.QueryOptions;
import com.datastax.oss.protocol.internal.response.Error;
import com.datastax.oss.protocol.internal.response.Ready;
import com.datastax.oss.protocol.internal.response.Supported;
import com.datastax.oss.protocol.internal.response.error.Unprepared;
import com.datastax.oss.protocol.internal.response.error.WriteTimeout;
import com.datastax.oss.protocol.internal.response.event.SchemaChangeEvent;
import com.datastax.oss.protocol.internal.response.result.Rows;
import io.manto.core.bytes.Bytes;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import io.manto.cql.ddl.DdlResult;
import io.manto.gateway.engine.Result;
import io.manto.gateway.frontend.ScriptedEngine;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NativeServerTest {
    private static final byte[] ECHO = Values.ofText("echo");

    private final ScriptedEngine engine = new ScriptedEngine(ScalarType.TEXT, ScalarType.TEXT, ScalarType.TEXT);
    private NativeServer server;
    private RawClient client;

    @BeforeEach
    void connect() throws IOException {
        server = NativeServer.start(engine, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), null);
        client = new RawClient(server.port());
        assertThat(client.call(new Startup())).isInstanceOf(Ready.class);
    }

    @AfterEach
    void stop() throws IOException {
        client.close();
        server.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 5, 65, 66})
    void refusesOtherVersionsInTheWordsThatDriversKnow(int version) throws IOException {
        client.send(header(version, 0, Opcode.OPTIONS, 0));
        Frame reply = client.receive();
        assertThat(reply.protocolVersion).isEqualTo(4);
        assertThat(reply.streamId).isEqualTo(7);
        assertError(reply.message, PROTOCOL_ERROR, "Invalid or unsupported protocol version (" + version + ")");
        assertThat(client.isClosedByServer()).isTrue();
    }

    @Test
    void runsNothingBeforeStartup() throws IOException {
        try (RawClient early = new RawClient(server.port())) {
            assertError(early.call(new Query("warn")), PROTOCOL_ERROR, "expecting STARTUP");
            assertError(early.call(new Startup("snappy")), PROTOCOL_ERROR, "snappy");
            assertThat(early.call(Options.INSTANCE)).isInstanceOf(Supported.class);
        }
        assertThat(engine.executions).hasValue(0);
    }

    @Test
    void keepsNullUnsetAndEmptyApart() throws IOException {
        client.call(new Query("echo", options(Arrays.asList(null, ProtocolConstants.UNSET_VALUE, text("")), Map.of())));
        assertThat(engine.lastValues.get(0)).isNull();
        assertThat(engine.lastValues.get(1)).isSameAs(Values.UNSET);
        assertThat(engine.lastValues.get(2)).isEmpty();
        assertThat(engine.lastValues.get(2)).isNotSameAs(Values.UNSET);
    }

    @Test
    void ordersNamedValuesAndSendsColumnsEvenIfAskedToSkipThem() throws IOException {
        QueryOptions named = options(List.of(), Map.of("v2", text("c"), "v0", text("a"), "v1", text("b")));
        assertThat(((Unprepared) client.call(new Execute(ECHO, named))).id).isEqualTo(ECHO);
        client.call(new Prepare("echo"));
        Rows rows = (Rows) client.call(new Execute(ECHO, named));
        assertThat(rows.getData().peek()).containsExactly(text("a"), text("b"), text("c"));
        assertThat(rows.getMetadata().columnSpecs)
                .extracting(column -> column.name)
                .containsExactly("v0", "v1", "v2");
        assertError(client.call(new Execute(ECHO, options(List.of(), Map.of("v0", text("a"))))), INVALID, "v1");
    }

    @Test
    void sendsTraceIdsAndWarningsForAFrameThatArrivesInPieces() throws IOException {
        byte[] batch = frame(
                3,
                new Batch(
                        (byte) 1, List.of("a", "b"), List.of(List.of(), List.of()), 1, 8, 5, null, Integer.MIN_VALUE));
        batch[1] = FrameFlag.TRACING;
        for (byte piece : batch) {
            client.send(new byte[] {piece});
        }
        Frame reply = client.receive();
        assertThat(reply.tracingId.version()).isEqualTo(1);
        assertThat(reply.warnings).containsExactly("UNLOGGED of 2");
    }

    @Test
    void reportsAnUnknownOutcomeAsATimeoutThatDriversDoNotRetry() throws IOException {
        assertThat(((WriteTimeout) client.call(new Query("WRITE_TIMEOUT"))).writeType)
                .isEqualTo("SIMPLE");
        for (ErrorCode code : EnumSet.complementOf(EnumSet.of(ErrorCode.INTERNAL))) {
            assertThat(((Error) client.call(new Query(code.name()))).code).isNotZero();
        }
    }

    @Test
    void pushesSchemaEvents() throws IOException {
        client.call(new Register(List.of("SCHEMA_CHANGE", "STATUS_CHANGE")));
        engine.listeners
                .get(0)
                .accept(new Result.SchemaChanged(DdlResult.Change.DROPPED, DdlResult.Target.TABLE, "ks", "t"));
        Frame event = client.receive();
        assertThat(event.streamId).isEqualTo(-1);
        assertThat(((SchemaChangeEvent) event.message).object).isEqualTo("t");
    }

    @Test
    void refusesAnOversizedFrameByItsHeaderAndCarriesOn() throws IOException {
        client.send(header(4, 0, Opcode.QUERY, Limits.REQUEST_BYTES + 1));
        assertError(client.receive().message, INVALID, "too big");
        client.send(new byte[Limits.REQUEST_BYTES + 1]);
        assertThat(client.call(Options.INSTANCE)).isInstanceOf(Supported.class);
    }

    @Test
    void compressesBothWaysWithinTheLimit() throws IOException {
        ByteBuffer large = text("abc".repeat(200_000));
        ByteBuf query = Unpooled.buffer()
                .writeBytes(frame(1, new Query("echo", options(List.of(large, large, large), Map.of()))));
        Lz4.compressFrom(query, Header.BYTES);
        query.setByte(1, FrameFlag.COMPRESSED).setInt(5, query.readableBytes() - Header.BYTES);
        try (RawClient compressing = new RawClient(server.port())) {
            compressing.call(new Startup("lz4"));
            compressing.send(ByteBufUtil.getBytes(query));
            assertThat(((Rows) compressing.receive().message).getData().peek()).containsExactly(large, large, large);
            assertThat(compressing.lastWasCompressed).isTrue();

            compressing.send(ByteBufUtil.getBytes(query.setInt(Header.BYTES, Integer.MAX_VALUE)));
            assertError(compressing.receive().message, INVALID, "too big");
            compressing.send(ByteBufUtil.getBytes(query.setInt(Header.BYTES, 100)));
            assertError(compressing.receive().message, PROTOCOL_ERROR, "LZ4");
        }
    }

    @Test
    void answersEveryDamagedFrameWithoutAServerError() throws IOException {
        client.call(new Prepare("echo"));
        List<ByteBuffer> values = List.of(text("a"), text("bb"), text(""));
        List<byte[]> frames = List.of(
                frame(7, new Execute(ECHO, options(values, Map.of()))),
                frame(7, new Batch((byte) 0, List.of(ECHO), List.of(values), 1, 8, 5, null, Integer.MIN_VALUE)),
                frame(7, new Register(List.of("STATUS_CHANGE"))));
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            byte[] good = frames.get(random.nextInt(frames.size()));
            byte[] body = Arrays.copyOfRange(good, Header.BYTES, good.length - random.nextInt(3));
            body[random.nextInt(body.length)] = (byte) random.nextInt();
            int opcode = random.nextInt(5) == 0 ? random.nextInt(20) : good[4];
            client.send(Bytes.concat(
                    header(4, random.nextInt(5) == 0 ? random.nextInt(256) : 0, opcode, body.length), body));
            Frame reply = client.receive();
            assertThat(reply.streamId).isEqualTo(7);
            assertThat(reply.message instanceof Error error && error.code == 0)
                    .as("%s", reply.message)
                    .isFalse();
        }
    }

    @Test
    void holdsBackAClientWithTooMuchUnanswered() throws Exception {
        int requests = 5000;
        for (int stream = 0; stream < requests; stream++) {
            client.send(frame(stream, new Query("wait")));
        }
        List<CompletableFuture<Result>> started = new ArrayList<>();
        while (started.size() < 4096) {
            started.add(engine.waiting.take());
        }
        assertOthersAreServed();
        assertThat(engine.waiting).isEmpty();

        started.forEach(result -> result.complete(Result.DONE));
        for (int i = started.size(); i < requests; i++) {
            engine.waiting.take().complete(Result.DONE);
        }
        Set<Integer> answered = new HashSet<>();
        for (int i = 0; i < requests; i++) {
            answered.add(client.receive().streamId);
        }
        assertThat(answered).hasSize(requests);
    }

    @Test
    void holdsBackAClientThatDoesNotRead() throws IOException {
        int requests = 300;
        for (int stream = 0; stream < requests; stream++) {
            client.send(frame(stream, new Query("pages")));
        }
        for (int stream = 0; stream < requests; stream++) {
            assertThat(client.receive().streamId).isEqualTo(stream);
            assertThat(engine.executions).hasValueLessThan(stream + 100);
            if (stream < 10) {
                assertOthersAreServed();
            }
        }
    }

    @Test
    void namesABusyPort() {
        InetSocketAddress taken = new InetSocketAddress(InetAddress.getLoopbackAddress(), server.port());
        assertThatIOException()
                .isThrownBy(() -> NativeServer.start(engine, taken, null))
                .withMessageContaining(":" + server.port());
    }

    private void assertOthersAreServed() throws IOException {
        for (int i = 0; i < 4; i++) {
            try (RawClient other = new RawClient(server.port())) {
                assertThat(other.call(Options.INSTANCE)).isInstanceOf(Supported.class);
            }
        }
    }

    private static void assertError(Message reply, int code, String phrase) {
        assertThat(((Error) reply).message).contains(phrase);
        assertThat(((Error) reply).code).isEqualTo(code);
    }

    private static QueryOptions options(List<ByteBuffer> ordered, Map<String, ByteBuffer> named) {
        return new QueryOptions(1, ordered, named, true, 100, null, 8, 12_345, null, Integer.MIN_VALUE);
    }

    private static ByteBuffer text(String text) {
        return ByteBuffer.wrap(Values.ofText(text));
    }
}
