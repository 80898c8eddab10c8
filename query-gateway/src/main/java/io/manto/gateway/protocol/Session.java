package io.manto.gateway.protocol;

import static io.manto.core.error.ErrorCode.PROTOCOL;
import static io.manto.core.error.ErrorCode.UNAUTHENTICATED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.protocol.internal.ProtocolConstants.ConsistencyLevel;
import com.datastax.oss.protocol.internal.ProtocolConstants.EventType;
import com.datastax.oss.protocol.internal.ProtocolConstants.FrameFlag;
import com.datastax.oss.protocol.internal.ProtocolConstants.Opcode;
import com.datastax.oss.protocol.internal.request.Startup;
import com.datastax.oss.protocol.internal.response.AuthSuccess;
import com.datastax.oss.protocol.internal.response.Authenticate;
import com.datastax.oss.protocol.internal.response.Ready;
import com.datastax.oss.protocol.internal.response.Supported;
import com.google.common.base.Splitter;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.engine.Prepared;
import io.manto.gateway.engine.Result;
import io.manto.gateway.frontend.Answer;
import io.manto.gateway.frontend.Backlog;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a client's requests mean: the handshake, then statements run as its role and in its keyspace. */
final class Session {
    private static final Supported SUPPORTED = new Supported(Map.of(
            Startup.CQL_VERSION_KEY,
            List.of("3.4.7"),
            Startup.COMPRESSION_KEY,
            List.of(Lz4.NAME),
            "PROTOCOL_VERSIONS",
            List.of("4/v4")));
    private static final Set<String> EVENT_TYPES =
            Set.of(EventType.SCHEMA_CHANGE, EventType.STATUS_CHANGE, EventType.TOPOLOGY_CHANGE);
    /** Drivers choose how to log in by this name. */
    private static final String AUTHENTICATOR = "org.apache.cassandra.auth.PasswordAuthenticator";

    private static final int HANDSHAKE_BYTES = 64 << 10;

    private final Engine engine;
    private final FrameWriter replies;
    private final Link link;

    private State state = State.NEW;
    private Caller caller = Caller.ANONYMOUS;

    Session(Engine engine, FrameWriter replies, Link link) {
        this.engine = engine;
        this.replies = replies;
        this.link = link;
    }

    int maxBodyBytes() {
        return state == State.READY ? Limits.REQUEST_BYTES : HANDSHAKE_BYTES;
    }

    /** Answers the frame, now or later, whatever it holds. */
    void handle(Header header, ByteBuf frameBody) {
        try {
            checkTurn(header.opcode());
            ByteBuf body = unwrap(header, frameBody);
            switch (header.opcode()) {
                case Opcode.EXECUTE -> execute(header, body, find(body));
                case Opcode.QUERY -> execute(header, body, engine.prepare(caller, Wire.CODEC.readLongString(body)));
                case Opcode.BATCH -> batch(header, body);
                case Opcode.PREPARE ->
                    replies.message(
                            header.stream(),
                            Metadata.describe(engine.register(caller, Wire.CODEC.readLongString(body))));
                case Opcode.OPTIONS -> replies.message(header.stream(), SUPPORTED);
                case Opcode.STARTUP -> start(header, Wire.CODEC.readStringMap(body));
                case Opcode.AUTH_RESPONSE -> logIn(header, Wire.readValue(body));
                case Opcode.REGISTER -> register(header, Wire.CODEC.readStringList(body));
                default -> throw PROTOCOL.exception("Unknown request opcode %d", header.opcode());
            }
        } catch (RuntimeException e) {
            fail(header, e, ConsistencyLevel.ONE);
        }
    }

    private void checkTurn(int opcode) {
        State needed =
                switch (opcode) {
                    case Opcode.OPTIONS -> state;
                    case Opcode.STARTUP -> State.NEW;
                    case Opcode.AUTH_RESPONSE -> State.AWAITING_PASSWORD;
                    default -> State.READY;
                };
        if (state != needed) {
            throw PROTOCOL.exception("Unexpected message with opcode %d: %s", opcode, state.expectation);
        }
    }

    private ByteBuf unwrap(Header header, ByteBuf frameBody) {
        ByteBuf body = frameBody;
        if (header.has(FrameFlag.COMPRESSED)) {
            if (!replies.compresses()) {
                throw PROTOCOL.exception("The frame is compressed, but STARTUP chose no compression");
            }
            body = Lz4.decompress(body, maxBodyBytes());
        }
        if (header.has(FrameFlag.CUSTOM_PAYLOAD)) {
            // As in Cassandra without a plug-in, a payload has no effect.
            Wire.CODEC.readBytesMap(body);
        }
        return body;
    }

    private void start(Header header, Map<String, String> options) {
        if (!options.containsKey(Startup.CQL_VERSION_KEY)) {
            throw PROTOCOL.exception("Missing value CQL_VERSION in STARTUP message");
        }
        String compression = options.getOrDefault(Startup.COMPRESSION_KEY, "");
        if (compression.equalsIgnoreCase(Lz4.NAME)) {
            replies.compress();
        } else if (!compression.isEmpty()) {
            throw PROTOCOL.exception("Unknown compression algorithm: %s. Only lz4 is supported", compression);
        }
        state = engine.logins().required() ? State.AWAITING_PASSWORD : State.READY;
        replies.message(header.stream(), state == State.READY ? new Ready() : new Authenticate(AUTHENTICATOR));
    }

    /** The token is SASL PLAIN's: whom to act as, the name and the password, parted by zero bytes. */
    private void logIn(Header header, byte @Nullable [] token) {
        List<String> parts = token == null ? List.of() : Splitter.on('\0').splitToList(new String(token, UTF_8));
        if (parts.size() != 3 || !(parts.get(0).isEmpty() || parts.get(0).equals(parts.get(1)))) {
            throw UNAUTHENTICATED.exception("Expected a name and a password, in the form of SASL PLAIN");
        }
        CompletableFuture<Caller> login = engine.logins().logIn(parts.get(1), parts.get(2));
        state = State.CHECKING_PASSWORD;
        link.await(
                login,
                Backlog.weigh(header.length(), false),
                known -> {
                    caller = known;
                    state = State.READY;
                    replies.message(header.stream(), new AuthSuccess(null));
                },
                failure -> {
                    state = State.AWAITING_PASSWORD;
                    fail(header, failure, ConsistencyLevel.ONE);
                });
    }

    private void register(Header header, List<String> eventTypes) {
        if (!EVENT_TYPES.containsAll(eventTypes)) {
            throw PROTOCOL.exception("Invalid value for event type among %s", eventTypes);
        }
        link.subscribe(eventTypes);
        replies.message(header.stream(), new Ready());
    }

    private Prepared find(ByteBuf body) {
        byte[] id = Wire.CODEC.readShortBytes(body);
        try {
            return engine.find(id);
        } catch (MantoException e) {
            throw e.code() == ErrorCode.UNPREPARED ? new Errors.UnpreparedException(e.getMessage(), id) : e;
        }
    }

    private void execute(Header header, ByteBuf body, Prepared statement) {
        Parameters parameters = Parameters.read(header, body, statement.variables());
        CompletableFuture<Result> result = engine.execute(caller, statement, parameters.options());
        if (Futures.succeeded(result)) {
            reply(header, parameters, result.join());
        } else {
            replyLater(
                    header,
                    parameters,
                    result,
                    Backlog.weigh(body.readerIndex(), !statement.columns().isEmpty()));
        }
    }

    private void batch(Header header, ByteBuf body) {
        Engine.BatchKind kind =
                switch (Wire.CODEC.readByte(body)) {
                    case 0 -> Engine.BatchKind.LOGGED;
                    case 1 -> Engine.BatchKind.UNLOGGED;
                    case 2 -> Engine.BatchKind.COUNTER;
                    default -> throw PROTOCOL.exception("Invalid BATCH message type");
                };
        List<Engine.BatchItem> items = new ArrayList<>();
        for (int left = Wire.CODEC.readUnsignedShort(body); left > 0; left--) {
            Prepared statement =
                    switch (Wire.CODEC.readByte(body)) {
                        case 0 -> engine.prepare(caller, Wire.CODEC.readLongString(body));
                        case 1 -> find(body);
                        default -> throw PROTOCOL.exception("Invalid query kind in BATCH message: it must be 0 or 1");
                    };
            items.add(new Engine.BatchItem(statement, Parameters.readValues(body, statement.variables())));
        }
        Parameters parameters = Parameters.readOfBatch(header, body);
        CompletableFuture<Result> result = engine.executeBatch(caller, kind, items, parameters.options());
        replyLater(header, parameters, result, Backlog.weigh(body.readerIndex(), false));
    }

    private void replyLater(Header header, Parameters parameters, CompletableFuture<Result> future, int weight) {
        link.await(
                future,
                weight,
                result -> reply(header, parameters, result),
                failure -> fail(header, failure, parameters.consistency()));
    }

    private void reply(Header header, Parameters parameters, Result result) {
        Answer answer = Answer.of(result, parameters.options());
        if (answer.result() instanceof Result.KeyspaceChosen chosen) {
            caller = caller.withKeyspace(chosen.keyspace());
        }
        try {
            replies.result(header.stream(), answer);
        } catch (RuntimeException e) {
            fail(header, e, parameters.consistency());
        }
    }

    private void fail(Header header, Throwable failure, int consistency) {
        replies.message(header.stream(), Errors.toMessage(failure, consistency));
    }

    /** What a session needs from its connection. */
    interface Link {
        /** Calls one of the two on the event loop, and counts the weight in the {@link Backlog} until then. */
        <T> void await(CompletableFuture<T> future, int weight, Consumer<T> onResult, Consumer<Throwable> onFailure);

        /** Sends the client the later events of these types too. */
        void subscribe(List<String> eventTypes);
    }

    private enum State {
        NEW("expecting STARTUP or OPTIONS"),
        AWAITING_PASSWORD("expecting AUTH_RESPONSE"),
        CHECKING_PASSWORD("the password is being checked"),
        READY("the connection is already initialized");

        private final String expectation;

        State(String expectation) {
            this.expectation = expectation;
        }
    }
}
