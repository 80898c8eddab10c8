package io.manto.gateway.protocol;

import static com.datastax.oss.protocol.internal.ProtocolConstants.ErrorCode.AUTH_ERROR;
import static com.datastax.oss.protocol.internal.ProtocolConstants.ErrorCode.CONFIG_ERROR;
import static com.datastax.oss.protocol.internal.ProtocolConstants.ErrorCode.INVALID;
import static com.datastax.oss.protocol.internal.ProtocolConstants.ErrorCode.OVERLOADED;
import static com.datastax.oss.protocol.internal.ProtocolConstants.ErrorCode.PROTOCOL_ERROR;
import static com.datastax.oss.protocol.internal.ProtocolConstants.ErrorCode.SERVER_ERROR;
import static com.datastax.oss.protocol.internal.ProtocolConstants.ErrorCode.SYNTAX_ERROR;
import static com.datastax.oss.protocol.internal.ProtocolConstants.ErrorCode.UNAUTHORIZED;

import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.ProtocolConstants.WriteType;
import com.datastax.oss.protocol.internal.response.error.AlreadyExists;
import com.datastax.oss.protocol.internal.response.error.FunctionFailure;
import com.datastax.oss.protocol.internal.response.error.ReadFailure;
import com.datastax.oss.protocol.internal.response.error.ReadTimeout;
import com.datastax.oss.protocol.internal.response.error.Unavailable;
import com.datastax.oss.protocol.internal.response.error.Unprepared;
import com.datastax.oss.protocol.internal.response.error.WriteTimeout;
import io.manto.core.error.AlreadyExistsException;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.FunctionFailureException;
import io.manto.core.error.MantoException;
import io.manto.gateway.frontend.Failures;
import java.util.Map;

/** The protocol's error for each {@link ErrorCode}. Drivers decide from it whether to send a request again. */
final class Errors {
    private Errors() {}

    static Message toMessage(Throwable cause, int consistency) {
        MantoException failure = Failures.explain(cause);
        String text = failure.getMessage();
        return switch (failure.code()) {
            case SYNTAX -> plain(SYNTAX_ERROR, text);
            case INVALID -> plain(INVALID, text);
            case CONFIGURATION -> plain(CONFIG_ERROR, text);
            case ALREADY_EXISTS ->
                failure instanceof AlreadyExistsException exists
                        ? new AlreadyExists(text, exists.keyspace(), exists.table())
                        : plain(INVALID, text);
            case FUNCTION_FAILURE ->
                failure instanceof FunctionFailureException call
                        ? new FunctionFailure(text, call.keyspace(), call.function(), call.argumentTypes())
                        : plain(INVALID, text);
            case UNAUTHENTICATED -> plain(AUTH_ERROR, text);
            case UNAUTHORIZED -> plain(UNAUTHORIZED, text);
            case UNPREPARED ->
                failure instanceof UnpreparedException unknown
                        ? new Unprepared(text, unknown.id)
                        : plain(INVALID, text);
            case PROTOCOL -> plain(PROTOCOL_ERROR, text);
            case OVERLOADED -> plain(OVERLOADED, text);
            case UNAVAILABLE, SCHEMA_CHANGED -> new Unavailable(text, consistency, 1, 0);
            case READ_TIMEOUT -> new ReadTimeout(text, consistency, 0, 1, false);
            case READ_FAILURE -> new ReadFailure(text, consistency, 0, 1, 1, Map.of(), false);
            case WRITE_TIMEOUT -> new WriteTimeout(text, consistency, 0, 1, WriteType.SIMPLE);
            case INTERNAL -> plain(SERVER_ERROR, text);
        };
    }

    private static Message plain(int code, String text) {
        return new com.datastax.oss.protocol.internal.response.Error(code, text);
    }

    /** Tells a driver which statement to prepare again. */
    static final class UnpreparedException extends MantoException {
        private static final long serialVersionUID = 1;

        private final byte[] id;

        UnpreparedException(String message, byte[] id) {
            super(ErrorCode.UNPREPARED, message);
            this.id = id;
        }
    }
}
