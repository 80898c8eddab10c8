package io.manto.gateway.protocol;

import com.datastax.oss.protocol.internal.ProtocolConstants.ConsistencyLevel;
import com.datastax.oss.protocol.internal.response.Event;
import com.datastax.oss.protocol.internal.response.event.SchemaChangeEvent;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.engine.FrontEnd;
import io.manto.gateway.engine.MeteredEngine;
import io.manto.gateway.frontend.LargeRequests;
import io.manto.gateway.system.Topology;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Listens for Cassandra's drivers. */
public final class NativeServer implements AutoCloseable {
    private static final WriteBufferWaterMark UNSENT_BYTES = new WriteBufferWaterMark(256 << 10, 1 << 20);

    private final EventLoopGroup loops;
    private final Channel listener;
    private final Set<Connection> subscribers;

    private NativeServer(EventLoopGroup loops, Channel listener, Set<Connection> subscribers) {
        this.subscribers = subscribers;
        this.loops = loops;
        this.listener = listener;
    }

    /**
     * Port 0 takes any free port.
     *
     * @param tls null for plain text
     * @throws IOException if the address can't be bound
     */
    public static NativeServer start(Engine engine, InetSocketAddress address, @Nullable SslContext tls)
            throws IOException {
        Engine metered = new MeteredEngine(engine, FrontEnd.NATIVE);
        Set<Connection> subscribers = ConcurrentHashMap.newKeySet();
        MetadataCache metadata = new MetadataCache();
        LargeRequests largeRequests = new LargeRequests();
        Semaphore vacancies = new Semaphore(Limits.CONNECTIONS);
        EventLoopGroup loops = new NioEventLoopGroup(
                Runtime.getRuntime().availableProcessors(), new DefaultThreadFactory("manto-cql"));
        ChannelFuture bound = new ServerBootstrap()
                .group(loops)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, UNSENT_BYTES)
                .childOption(
                        ChannelOption.RCVBUF_ALLOCATOR, new AdaptiveRecvByteBufAllocator(16 << 10, 16 << 10, 256 << 10))
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        if (tls != null) {
                            channel.pipeline().addLast(tls.newHandler(channel.alloc()));
                        }
                        if (!vacancies.tryAcquire()) {
                            turnAway(channel, metadata);
                            return;
                        }
                        channel.closeFuture().addListener(closed -> vacancies.release());
                        channel.pipeline()
                                .addLast(new Connection(channel, metered, metadata, largeRequests, subscribers));
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            stop(loops);
            throw new IOException(
                    "Cannot listen for CQL on %s:%d: %s"
                            .formatted(
                                    address.getHostString(),
                                    address.getPort(),
                                    bound.cause().getMessage()),
                    bound.cause());
        }
        NativeServer server = new NativeServer(loops, bound.channel(), subscribers);
        engine.subscribe(change -> server.push(new SchemaChangeEvent(
                change.change().name(), change.target().name(), change.keyspace(), change.name(), List.of())));
        return server;
    }

    /** Tells drivers from now on of the gateways that come and go. */
    public void announcePeersOf(Topology topology) {
        topology.subscribe(new PeerEvents(this::push));
    }

    public int port() {
        return ((InetSocketAddress) listener.localAddress()).getPort();
    }

    @Override
    public void close() {
        stop(loops);
    }

    private void push(Event event) {
        subscribers.forEach(connection -> connection.push(event));
    }

    /** Stream 0 is that of a driver's first request. Under TLS there is no handshake yet, and so no reason given. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private static void turnAway(Channel channel, MetadataCache metadata) {
        FrameWriter reply = new FrameWriter(channel, metadata);
        MantoException cause =
                ErrorCode.OVERLOADED.exception("Too many connections: the limit is %d", Limits.CONNECTIONS);
        reply.message(0, Errors.toMessage(cause, ConsistencyLevel.ONE));
        reply.flush();
        channel.close();
    }

    private static void stop(EventLoopGroup loops) {
        loops.shutdownGracefully(0, 5, TimeUnit.SECONDS).awaitUninterruptibly();
    }
}
