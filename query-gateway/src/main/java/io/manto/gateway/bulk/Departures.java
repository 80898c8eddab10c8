package io.manto.gateway.bulk;

import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.gateway.frontend.CallThread;
import io.manto.gateway.grpc.Responses;
import java.util.concurrent.Executor;

/** Sends a transfer's gRPC responses from its own thread, which waits while the client has no room for one. */
final class Departures<T> {
    private final Executor callThread = CallThread.current();
    private final ServerCallStreamObserver<T> responses;
    private boolean ready;
    private boolean sending;
    private boolean cancelled;

    /** On the call's thread, before its method returns. */
    Departures(StreamObserver<T> observer, Runnable onCancel) {
        responses = (ServerCallStreamObserver<T>) observer;
        responses.setOnReadyHandler(() -> callThread.execute(this::checkRoom));
        responses.setOnCancelHandler(() -> {
            cancel();
            onCancel.run();
        });
        callThread.execute(this::checkRoom);
    }

    void request(int messages) {
        callThread.execute(() -> responses.request(messages));
    }

    void send(T message) {
        awaitRoom();
        sendLast(message);
    }

    /** Without waiting for room. */
    void sendLast(T message) {
        callThread.execute(() -> {
            responses.onNext(message);
            sent();
        });
    }

    void complete() {
        callThread.execute(responses::onCompleted);
    }

    void fail(Throwable cause) {
        RuntimeException status = Responses.toStatus(cause);
        callThread.execute(() -> responses.onError(status));
    }

    private synchronized void awaitRoom() {
        long deadline = System.nanoTime() + Limits.IDLE.toNanos();
        while ((sending || !ready) && !cancelled) {
            Arrivals.waitOn(this, deadline, "read");
        }
        if (cancelled) {
            throw ErrorCode.PROTOCOL.exception("The call was cancelled");
        }
        sending = true;
    }

    private synchronized void sent() {
        sending = false;
        checkRoom();
    }

    private synchronized void checkRoom() {
        ready = responses.isReady();
        notifyAll();
    }

    private synchronized void cancel() {
        cancelled = true;
        notifyAll();
    }
}
