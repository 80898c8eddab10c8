package io.manto.cluster.transport;

import com.google.common.base.Throwables;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The calling side of one connection. It is never used again once it has ended. */
final class OutgoingCalls extends ClientCall.Listener<byte[]> {
    static final int MOST_CALLS = 1 << 15;

    private final String peer;
    private final ManagedChannel channel;
    private final ClientCall<byte[], byte[]> stream;
    private final Outbound outbound;
    private final Runnable onHeard;
    private final AtomicLong lastId = new AtomicLong();
    private final Map<Long, Pending<?>> pending = new ConcurrentHashMap<>();
    private volatile @Nullable MantoException ending;

    OutgoingCalls(String peer, ManagedChannel channel, Executor loop, Runnable onHeard) {
        this.peer = peer;
        this.channel = channel;
        this.onHeard = onHeard;
        stream = channel.newCall(Frames.EXCHANGE, CallOptions.DEFAULT);
        outbound = new Outbound(loop, stream::isReady, stream::sendMessage);
    }

    /** On the loop, before anything is sent. */
    void start(UUID token) {
        Metadata headers = new Metadata();
        headers.put(Frames.TOKEN, token.toString());
        stream.start(this, headers);
        stream.request(Integer.MAX_VALUE);
    }

    <Q, A extends @Nullable Object> CompletableFuture<A> call(Method<Q, A> method, int subject, Q request) {
        if (!method.equals(Method.PING) && (pending.size() >= MOST_CALLS || outbound.isFull())) {
            throw ErrorCode.OVERLOADED.exception("Too many calls are waiting for %s", peer);
        }
        long id = lastId.incrementAndGet();
        byte[] frame = Frames.call(id, method, subject, request);
        Pending<A> call = new Pending<>(method.answer(), new CompletableFuture<>());
        pending.put(id, call);
        if (ending != null) {
            fail(id);
        } else {
            outbound.add(frame);
        }
        return call.result();
    }

    /** Why it has ended, if it has. */
    @Nullable
    MantoException ending() {
        return ending;
    }

    void end(String reason) {
        if (ending == null) {
            ending = ErrorCode.UNAVAILABLE.exception("Cannot reach %s: %s", peer, reason);
            channel.shutdownNow();
            List.copyOf(pending.keySet()).forEach(this::fail);
        }
    }

    @Override
    public void onReady() {
        outbound.wake();
    }

    @Override
    public void onMessage(byte[] message) {
        onHeard.run();
        Frames.split(message, frame -> {
            Frames.Reply reply = Frames.Reply.read(frame);
            Pending<?> call = pending.remove(reply.id());
            if (call != null) {
                call.complete(reply);
            }
        });
    }

    @Override
    public void onClose(Status status, Metadata trailers) {
        Throwable cause = status.getCause();
        String reason = cause == null
                ? status.getDescription()
                : Throwables.getRootCause(cause).getMessage();
        end(reason == null ? status.getCode().name() : reason);
    }

    private void fail(long id) {
        Pending<?> call = pending.remove(id);
        if (call != null) {
            call.result().completeExceptionally(ending);
        }
    }

    private record Pending<A extends @Nullable Object>(Codec<A> codec, CompletableFuture<A> result) {
        void complete(Frames.Reply reply) {
            try {
                result.complete(reply.answer(codec));
            } catch (RuntimeException e) {
                result.completeExceptionally(e);
            }
        }
    }
}
