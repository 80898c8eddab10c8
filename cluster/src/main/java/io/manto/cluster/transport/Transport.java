package io.manto.cluster.transport;

import com.google.common.base.Preconditions;
import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.grpc.Grpc;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.NettyServerBuilder;
import io.manto.core.error.ErrorCode;
import io.manto.core.runtime.Scheduler;
import io.manto.core.type.Values;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** One process's end of the cluster's network: its threads, its port, and its links to others. */
public final class Transport implements AutoCloseable {
    private static final int THREADS = Runtime.getRuntime().availableProcessors();
    private static final int WINDOW_BYTES = 4 << 20;
    private static final long KEEP_ALIVE_SECONDS = 30;

    private final Optional<MutualTls> tls;
    private final Scheduler scheduler;
    private final UUID token;
    private final EventLoopGroup loops = new NioEventLoopGroup(THREADS, new DefaultThreadFactory("manto-peers", true));
    private final ExecutorService workers =
            Executors.newFixedThreadPool(THREADS, new DefaultThreadFactory("manto-calls", true));
    private final List<Server> servers = new CopyOnWriteArrayList<>();

    /**
     * @param token what a caller must show, and can learn only from the membership log. It keeps out whoever cannot read
     *     Kafka, and calls that are meant for another process that once had this address
     */
    public Transport(UUID token, Optional<MutualTls> tls, Scheduler scheduler) {
        this.token = token;
        this.tls = tls;
        this.scheduler = scheduler;
    }

    /** Serves the dispatcher's methods, and returns the port. */
    @CanIgnoreReturnValue
    public int listen(InetSocketAddress address, Dispatcher dispatcher) {
        Preconditions.checkArgument(
                tls.isPresent() || address.getAddress().isLoopbackAddress(), "Only loopback may go without TLS");
        NettyServerBuilder builder = NettyServerBuilder.forAddress(address)
                .channelType(NioServerSocketChannel.class)
                .bossEventLoopGroup(loops)
                .workerEventLoopGroup(loops)
                .directExecutor()
                .flowControlWindow(WINDOW_BYTES)
                .maxInboundMessageSize(Frames.MESSAGE_BYTES)
                .maxConcurrentCallsPerConnection(1)
                .maxConnectionIdle(KEEP_ALIVE_SECONDS, TimeUnit.SECONDS)
                .keepAliveTime(KEEP_ALIVE_SECONDS, TimeUnit.SECONDS)
                .addService(ServerServiceDefinition.builder(Objects.requireNonNull(Frames.EXCHANGE.getServiceName()))
                        .addMethod(Frames.EXCHANGE, (stream, headers) -> admit(stream, headers, dispatcher))
                        .build());
        tls.ifPresent(contexts -> builder.sslContext(contexts.server()));
        try {
            Server server = builder.build().start();
            servers.add(server);
            return server.getPort();
        } catch (IOException e) {
            throw ErrorCode.CONFIGURATION.exception(
                    "Cannot listen on %s:%d: %s",
                    address.getHostString(),
                    address.getPort(),
                    Throwables.getRootCause(e).getMessage());
        }
    }

    /** Starts to connect. {@code name} is for messages. */
    public Link link(String name, HostAndPort address, UUID peerToken) {
        EventLoop loop = loops.next();
        return new Link(name, peerToken, () -> channel(address, loop), unlessClosed(loop), scheduler);
    }

    /** Links are closed first, by those who opened them. */
    @Override
    public void close() {
        servers.forEach(Server::shutdownNow);
        loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        workers.shutdown();
    }

    private ServerCall.Listener<byte[]> admit(
            ServerCall<byte[], byte[]> stream, Metadata headers, Dispatcher dispatcher) {
        if (tls.isPresent() && !MutualTls.isWithMember(stream.getAttributes().get(Grpc.TRANSPORT_ATTR_SSL_SESSION))) {
            return refuse(stream, "the caller's certificate lacks the DNS name " + MutualTls.NAME);
        }
        String shown = Strings.nullToEmpty(headers.get(Frames.TOKEN));
        if (!MessageDigest.isEqual(Values.ofText(token.toString()), Values.ofText(shown))) {
            return refuse(stream, "another process has its address now");
        }
        return new IncomingCalls(stream, dispatcher, unlessClosed(loops.next()), workers);
    }

    private static ServerCall.Listener<byte[]> refuse(ServerCall<byte[], byte[]> stream, String reason) {
        stream.close(Status.UNAUTHENTICATED.withDescription(reason), new Metadata());
        return new ServerCall.Listener<>() {};
    }

    private ManagedChannel channel(HostAndPort address, EventLoop loop) {
        NettyChannelBuilder builder = NettyChannelBuilder.forAddress(address.getHost(), address.getPort())
                .channelType(NioSocketChannel.class)
                .eventLoopGroup(loop)
                .directExecutor()
                .proxyDetector(target -> null)
                .disableRetry()
                .disableServiceConfigLookUp()
                .flowControlWindow(WINDOW_BYTES)
                .maxInboundMessageSize(Frames.MESSAGE_BYTES);
        return tls.isPresent()
                ? builder.sslContext(tls.get().client())
                        .overrideAuthority(MutualTls.NAME)
                        .build()
                : builder.usePlaintext().build();
    }

    private static Executor unlessClosed(EventLoop loop) {
        return task -> {
            if (!loop.isShuttingDown()) {
                loop.execute(task);
            }
        };
    }
}
