package io.manto.gateway.grpc;

import io.grpc.ForwardingServerCall.SimpleForwardingServerCall;
import io.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.quarkus.grpc.GlobalInterceptor;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.Objects;

/**
 * Ends a call whose client has cancelled it, passed its deadline or gone away, which Vert.x does not.
 *
 * <ul>
 *   <li>Its replies are dropped. Vert.x would write them to the closed HTTP/2 stream, and Netty would then close the
 *       connection, with every other call on it.
 *   <li>A streaming call is told, so that it lets go of its thread or snapshots. Vert.x tells it of no lost connection.
 * </ul>
 */
@Singleton
@GlobalInterceptor
public final class Cancellations implements ServerInterceptor {
    /** Called in a request's own Vert.x context, before gRPC sees the request. */
    public static void watch(RoutingContext exchange) {
        Objects.requireNonNull(Vertx.currentContext()).putLocal(Cancellations.class, exchange);
    }

    /** That of the current call. */
    static RoutingContext exchange() {
        return Objects.requireNonNull(Vertx.currentContext()).getLocal(Cancellations.class);
    }

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        RoutingContext exchange = exchange();
        WhileOpen<Q, R> replies = new WhileOpen<>(call, exchange.response());
        ServerCall.Listener<Q> listener = next.startCall(replies, headers);
        if (call.getMethodDescriptor().getType().serverSendsOneMessage()) {
            return listener;
        }
        UntilCancelled<Q> requests = new UntilCancelled<>(listener);
        if (exchange.response().closed()) {
            requests.onCancel();
        } else if (!replies.answered) {
            exchange.addEndHandler(ended -> {
                if (!replies.answered) {
                    requests.onCancel();
                }
            });
        }
        return requests;
    }

    private static final class WhileOpen<Q, R> extends SimpleForwardingServerCall<Q, R> {
        private final HttpServerResponse response;
        private volatile boolean answered;

        WhileOpen(ServerCall<Q, R> call, HttpServerResponse response) {
            super(call);
            this.response = response;
        }

        @Override
        public void sendHeaders(Metadata headers) {
            if (isOpen()) {
                super.sendHeaders(headers);
            }
        }

        @Override
        public void sendMessage(R message) {
            if (isOpen()) {
                super.sendMessage(message);
            }
        }

        @Override
        public void close(Status status, Metadata trailers) {
            if (isOpen()) {
                answered = true;
                super.close(status, trailers);
            }
        }

        private boolean isOpen() {
            return !answered && !response.closed();
        }
    }

    /** Passes on one cancellation, and no message after it. */
    private static final class UntilCancelled<Q> extends SimpleForwardingServerCallListener<Q> {
        private boolean cancelled;

        UntilCancelled(ServerCall.Listener<Q> listener) {
            super(listener);
        }

        @Override
        public void onMessage(Q message) {
            if (!cancelled) {
                super.onMessage(message);
            }
        }

        @Override
        public void onHalfClose() {
            if (!cancelled) {
                super.onHalfClose();
            }
        }

        @Override
        public void onCancel() {
            if (!cancelled) {
                cancelled = true;
                super.onCancel();
            }
        }
    }
}
