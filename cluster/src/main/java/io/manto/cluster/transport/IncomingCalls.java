package io.manto.cluster.transport;

import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.Status;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The serving side of one connection, whose caller has been admitted. */
final class IncomingCalls extends ServerCall.Listener<byte[]> {
    private static final Logger LOG = LoggerFactory.getLogger(IncomingCalls.class);

    private final ServerCall<byte[], byte[]> stream;
    private final Dispatcher dispatcher;
    private final Executor loop;
    private final Executor workers;
    private final Outbound outbound;

    IncomingCalls(ServerCall<byte[], byte[]> stream, Dispatcher dispatcher, Executor loop, Executor workers) {
        this.stream = stream;
        this.dispatcher = dispatcher;
        this.loop = loop;
        this.workers = workers;
        outbound = new Outbound(loop, stream::isReady, stream::sendMessage);
        stream.sendHeaders(new Metadata());
        stream.request(Integer.MAX_VALUE);
    }

    @Override
    public void onReady() {
        outbound.wake();
    }

    /** The caller keeps no more than {@link OutgoingCalls#MOST_CALLS} unanswered, which bounds the workers' queue. */
    @Override
    public void onMessage(byte[] message) {
        Frames.split(message, frame -> {
            Frames.Call call = Frames.Call.read(frame);
            workers.execute(() -> serve(call));
        });
    }

    @Override
    public void onHalfClose() {
        loop.execute(() -> stream.close(Status.OK, new Metadata()));
    }

    private void serve(Frames.Call call) {
        if (!stream.isCancelled()) {
            Futures.whenDone(dispatcher.answer(call), frame -> answer(call, frame), failure -> fail(call, failure));
        }
    }

    private void answer(Frames.Call call, byte[] frame) {
        if (outbound.isFull()) {
            fail(call, ErrorCode.OVERLOADED.exception("Too many answers are waiting to be sent between two nodes"));
        } else {
            outbound.add(frame);
        }
    }

    private void fail(Frames.Call call, MantoException failure) {
        if (failure.code() == ErrorCode.INTERNAL && failure.getCause() != null) {
            LOG.error("A call of {} failed", call.method(), failure);
        }
        outbound.add(Frames.failure(call.id(), failure));
    }
}
