package io.manto.server.client;

import com.google.common.net.HttpHeaders;
import io.grpc.Channel;
import io.grpc.ChannelCredentials;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.StatusRuntimeException;
import io.grpc.TlsChannelCredentials;
import io.grpc.stub.MetadataUtils;
import io.manto.api.v1.ExecuteRequest;
import io.manto.api.v1.ExecuteResponse;
import io.manto.api.v1.GatewayGrpc;
import io.manto.core.error.MantoException;
import java.net.URI;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** A running server, over gRPC. The channel is set up when it is first used, and sends the login with every call. */
public final class Client implements AutoCloseable {
    /** A page ends with the row that fills it, and that row may have many values of the largest size. */
    private static final int RESPONSE_BYTES = 1 << 30;

    private final URI url;
    private final @Nullable String authorization;
    private final TrustManager @Nullable [] trust;
    private final ClientFailures failures;
    private @Nullable ManagedChannel channel;

    Client(URI url, @Nullable String authorization, TrustManager @Nullable [] trust) {
        this.url = url;
        this.authorization = authorization;
        this.trust = trust;
        failures = new ClientFailures(url, authorization != null);
    }

    /** A scheme, a host and perhaps a port, with no slash at the end. */
    public URI url() {
        return url;
    }

    /** For any stub. Pass what its calls throw to {@link #explain}. */
    public synchronized Channel channel() {
        if (channel == null) {
            channel = newChannel();
        }
        return channel;
    }

    public GatewayGrpc.GatewayBlockingStub gateway() {
        return GatewayGrpc.newBlockingStub(channel());
    }

    /** The first page of one statement. A failure is already explained. */
    public ExecuteResponse execute(String cql) {
        try {
            return gateway().execute(ExecuteRequest.newBuilder().setCql(cql).build());
        } catch (StatusRuntimeException e) {
            throw explain(e);
        }
    }

    /** One line for the user, with the server's own code if the failure is its answer. */
    public MantoException explain(Throwable failure) {
        return failures.explain(failure);
    }

    @Override
    public synchronized void close() {
        if (channel != null) {
            channel.shutdownNow();
        }
    }

    private ManagedChannel newChannel() {
        boolean secure = url.getScheme().equals("https");
        ChannelCredentials credentials = InsecureChannelCredentials.create();
        if (secure) {
            credentials = trust == null
                    ? TlsChannelCredentials.create()
                    : TlsChannelCredentials.newBuilder().trustManager(trust).build();
        }
        Metadata headers = new Metadata();
        if (authorization != null) {
            headers.put(Metadata.Key.of(HttpHeaders.AUTHORIZATION, Metadata.ASCII_STRING_MARSHALLER), authorization);
        }
        int defaultPort = secure ? 443 : 80;
        return Grpc.newChannelBuilder(
                        url.getHost() + ":" + (url.getPort() < 0 ? defaultPort : url.getPort()), credentials)
                .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
                .maxInboundMessageSize(RESPONSE_BYTES)
                .disableRetry()
                .build();
    }
}
