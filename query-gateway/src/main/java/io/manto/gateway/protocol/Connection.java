package io.manto.gateway.protocol;

import com.datastax.oss.protocol.internal.ProtocolConstants.ConsistencyLevel;
import com.datastax.oss.protocol.internal.response.Event;
import io.manto.core.error.MantoException;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.frontend.Backlog;
import io.manto.gateway.frontend.LargeRequests;
import io.manto.gateway.frontend.Mailbox;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Paces one client. It serves the frames that have arrived and sends their replies in one write. It stops reading while
 * the client has too much unanswered or unread, and gives way to the event loop's other clients after each slice of
 * time. All but {@link #push} runs on the event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
final class Connection extends ChannelInboundHandlerAdapter implements FrameReader.Listener, Session.Link {
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);
    private static final long SLICE_NANOS = 1_000_000;
    private static final int EVENT_STREAM = -1;
    /** A client that leaves this much unread will not catch up with events, which can't be held back. */
    private static final long STALLED_BYTES = 64 << 20;

    private final Channel channel;
    private final Set<Connection> subscribers;
    private final FrameReader frames;
    private final FrameWriter replies;
    private final Session session;
    private final Mailbox mailbox;
    private final Backlog backlog = new Backlog();
    private final Set<String> eventTypes = new HashSet<>();

    private boolean serving;
    private boolean yielded;
    private boolean closing;

    Connection(
            Channel channel,
            Engine engine,
            MetadataCache metadata,
            LargeRequests largeRequests,
            Set<Connection> subscribers) {
        this.channel = channel;
        this.subscribers = subscribers;
        frames = new FrameReader(largeRequests.newRoom(), this);
        replies = new FrameWriter(channel, metadata);
        session = new Session(engine, replies, this);
        mailbox = new Mailbox(channel.eventLoop(), this::serve);
    }

    void push(Event event) {
        mailbox.post(() -> {
            if (channel.bytesBeforeWritable() > STALLED_BYTES) {
                closing = true;
                channel.close();
            } else if (eventTypes.contains(event.type)) {
                replies.message(EVENT_STREAM, event);
            }
        });
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
        frames.add(context.alloc(), (ByteBuf) bytes);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        serve();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (channel.isWritable()) {
            mailbox.wake();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        closing = true;
        subscribers.remove(this);
        frames.close();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        boolean peersFault = cause instanceof IOException || cause.getCause() instanceof IOException;
        if (!peersFault) {
            LOG.error("Closing the connection from {}", channel.remoteAddress(), cause);
        }
        context.close();
    }

    @Override
    public int maxBodyBytes() {
        return session.maxBodyBytes();
    }

    @Override
    public void onFrame(Header header, ByteBuf body) {
        session.handle(header, body);
    }

    @Override
    public void onRefused(Header header, MantoException cause, boolean fatal) {
        replies.message(header.stream(), Errors.toMessage(cause, ConsistencyLevel.ONE));
        if (fatal) {
            closing = true;
            replies.flush();
            channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
        }
    }

    @Override
    public <T> void await(
            CompletableFuture<T> future, int weight, Consumer<T> onResult, Consumer<Throwable> onFailure) {
        backlog.add(weight);
        future.whenComplete((result, failure) -> mailbox.post(() -> {
            backlog.remove(weight);
            if (failure == null) {
                onResult.accept(result);
            } else {
                onFailure.accept(failure);
            }
        }));
    }

    @Override
    public void subscribe(List<String> types) {
        eventTypes.addAll(types);
        subscribers.add(this);
    }

    private void serve() {
        if (serving) {
            return;
        }
        serving = true;
        try {
            boolean wantsBytes = serveFrames();
            replies.flush();
            channel.config().setAutoRead(wantsBytes);
        } finally {
            serving = false;
        }
    }

    /** True if it stopped for lack of a frame. Whatever else stops it calls {@link #serve} when it is over. */
    private boolean serveFrames() {
        long start = System.nanoTime();
        while (!closing && !yielded && !backlog.isFull() && channel.isWritable()) {
            if (!frames.next()) {
                return true;
            }
            if (System.nanoTime() - start > SLICE_NANOS) {
                yielded = true;
                // Unlike execute, this lets the event loop poll its sockets first.
                channel.eventLoop().schedule(this::resume, 0, TimeUnit.NANOSECONDS);
            }
        }
        return false;
    }

    private void resume() {
        yielded = false;
        serve();
    }
}
