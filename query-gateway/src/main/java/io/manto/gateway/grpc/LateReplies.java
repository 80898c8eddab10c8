package io.manto.gateway.grpc;

import io.grpc.ForwardingServerCall.SimpleForwardingServerCall;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.quarkus.grpc.GlobalInterceptor;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerResponse;
import jakarta.inject.Singleton;
import java.util.Objects;

/**
 * Drops the reply to a call that its client has cancelled, as it does at a deadline. Vert.x would write it to the
 * closed HTTP/2 stream, and Netty would then close the connection, with every other call on it.
 */
@Singleton
@GlobalInterceptor
public final class LateReplies implements ServerInterceptor {
    /** Called in a request's own Vert.x context, before gRPC sees the request. */
    public static void watch(HttpServerResponse response) {
        Objects.requireNonNull(Vertx.currentContext()).putLocal(LateReplies.class, response);
    }

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        Context request = Objects.requireNonNull(Vertx.currentContext());
        return next.startCall(new WhileOpen<>(call, request.getLocal(LateReplies.class)), headers);
    }

    private static final class WhileOpen<Q, R> extends SimpleForwardingServerCall<Q, R> {
        private final HttpServerResponse response;

        WhileOpen(ServerCall<Q, R> call, HttpServerResponse response) {
            super(call);
            this.response = response;
        }

        @Override
        public void sendHeaders(Metadata headers) {
            if (!response.closed()) {
                super.sendHeaders(headers);
            }
        }

        @Override
        public void sendMessage(R message) {
            if (!response.closed()) {
                super.sendMessage(message);
            }
        }

        @Override
        public void close(Status status, Metadata trailers) {
            if (!response.closed()) {
                super.close(status, trailers);
            }
        }
    }
}
