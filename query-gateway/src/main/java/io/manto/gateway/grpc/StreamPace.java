package io.manto.gateway.grpc;

import io.grpc.ForwardingServerCall.SimpleForwardingServerCall;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.manto.gateway.frontend.CallThread;
import io.quarkus.grpc.GlobalInterceptor;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import jakarta.enterprise.inject.spi.Prioritized;
import jakarta.inject.Singleton;

/**
 * Lets each stream of responses go at the pace of its own reader. Netty calls all of a connection's streams full while
 * one has more waiting than the connection's window, so a client that left one query unread could never make another call.
 */
@Singleton
@GlobalInterceptor
public final class StreamPace implements ServerInterceptor, Prioritized {
    /** Before Quarkus's own interceptors. */
    @Override
    public int getPriority() {
        return Integer.MAX_VALUE;
    }

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        HttpServerResponse response = Cancellations.exchange().response();
        Paced<Q, R> paced = new Paced<>(call, response);
        ServerCall.Listener<Q> listener = next.startCall(paced, headers);
        paced.onReady = listener::onReady;
        if (!response.closed() && response.writeQueueFull()) {
            // Quarkus starts a call only when it is first ready.
            CallThread.current().execute(paced.onReady);
        }
        return listener;
    }

    /** It is also ready once all that it has sent has left. It belongs to the call's event loop. */
    private static final class Paced<Q, R> extends SimpleForwardingServerCall<Q, R> {
        private final HttpServerResponse response;
        private Runnable onReady = () -> {};
        private int waitingMessages;

        Paced(ServerCall<Q, R> call, HttpServerResponse response) {
            super(call);
            this.response = response;
        }

        @Override
        public boolean isReady() {
            return waitingMessages == 0 || super.isReady();
        }

        @Override
        public void sendMessage(R message) {
            super.sendMessage(message);
            boolean isStream = !getMethodDescriptor().getType().serverSendsOneMessage();
            if (isStream && !super.isReady() && !response.ended() && !response.closed()) {
                waitingMessages++;
                // Writing nothing is done when what came before it is.
                response.write(Buffer.buffer(), written -> {
                    if (written.succeeded() && --waitingMessages == 0) {
                        onReady.run();
                    }
                });
            }
        }
    }
}
