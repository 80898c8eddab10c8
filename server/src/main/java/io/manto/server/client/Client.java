package io.manto.server.client;

import com.google.common.base.Suppliers;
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
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** A running server, over gRPC and HTTP. Each is set up when it is first used, and sends the login with every call. */
public final class Client implements AutoCloseable {
    /** A page ends with the row that fills it, and that row may have many values of the largest size. */
    private static final int RESPONSE_BYTES = 1 << 30;

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    private final URI url;
    private final @Nullable String authorization;
    private final TrustManager @Nullable [] trust;
    private final ClientFailures failures;
    private final Supplier<HttpClient> http = Suppliers.memoize(this::newHttpClient);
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

    /** A request for {@link #send}. The path begins with a slash, and is already percent-encoded. */
    public HttpRequest.Builder request(String path) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path));
        return authorization == null ? request : request.header(HttpHeaders.AUTHORIZATION, authorization);
    }

    /** Returns a response of any status. A failure to get one is already explained. */
    public <T> HttpResponse<T> send(HttpRequest.Builder request, HttpResponse.BodyHandler<T> body) {
        try {
            return http.get().send(request.build(), body);
        } catch (IOException e) {
            throw explain(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ErrorCode.UNAVAILABLE.exception("Interrupted while waiting for %s", url);
        }
    }

    /** One line for the user, with the server's own code if the failure is its answer. */
    public MantoException explain(Throwable failure) {
        return failures.explain(failure);
    }

    /** The same for an HTTP response that is not a success. */
    public MantoException explain(int status, String body) {
        return failures.explain(status, body);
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

    private HttpClient newHttpClient() {
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(CONNECT_TIMEOUT);
        if (trust == null) {
            return builder.build();
        }
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust, null);
            return builder.sslContext(context).build();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java has TLS", e);
        }
    }
}
