package io.manto.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.HostAndPort;
import io.grpc.netty.GrpcSslContexts;
import io.manto.cluster.transport.Codec;
import io.manto.cluster.transport.Dispatcher;
import io.manto.cluster.transport.Link;
import io.manto.cluster.transport.Method;
import io.manto.cluster.transport.MutualTls;
import io.manto.cluster.transport.Transport;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.ThreadSchedulers;
import io.manto.server.config.Ports;
import io.manto.server.testing.Await;
import io.manto.server.testing.TestCertificate;
import io.netty.handler.ssl.ClientAuth;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The cluster port, over real sockets on loopback. */
class TransportTest {
    private static final Method<byte[], byte[]> ECHO = new Method<>("echo", Codec.BYTES, Codec.BYTES);
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private static final byte[] HELLO = {1, 2, 3};

    private final ThreadSchedulers schedulers = new ThreadSchedulers();
    private final Deque<AutoCloseable> opened = new ArrayDeque<>(List.of(schedulers));
    private final UUID token = UUID.randomUUID();
    private final Dispatcher dispatcher = new Dispatcher();
    private final AtomicInteger served = new AtomicInteger();

    TransportTest() {
        dispatcher.bind(ECHO, (subject, request) -> {
            served.incrementAndGet();
            return subject == 0
                    ? CompletableFuture.completedFuture(request)
                    : CompletableFuture.failedFuture(ErrorCode.SCHEMA_CHANGED.exception("Subject %d", subject));
        });
    }

    @AfterEach
    void close() throws Exception {
        for (AutoCloseable part : opened) {
            part.close();
        }
    }

    @Test
    void answersManyCallsOfAllSizesAndCarriesTheirFailures() {
        Link link = link(Optional.empty(), listen(Optional.empty()), token);
        Random random = new Random(1);
        Map<byte[], CompletableFuture<byte[]>> calls = new IdentityHashMap<>();
        for (int call = 0; call < 2000; call++) {
            byte[] request = new byte[random.nextInt(call % 1000 == 0 ? 10 << 20 : 100)];
            random.nextBytes(request);
            calls.put(request, link.call(ECHO, 0, request));
        }
        calls.forEach((request, answer) ->
                assertThat(Arrays.equals(answer.join(), request)).isTrue());
        assertThat(failure(link.call(ECHO, 7, HELLO)))
                .hasMessage("Subject 7")
                .extracting("code")
                .isEqualTo(ErrorCode.SCHEMA_CHANGED);
    }

    @Test
    void noticesAPeerThatSaysNothingAndReachesItsSuccessor() throws IOException {
        Link link;
        int port = Ports.free();
        CompletableFuture<byte[]> unanswered;
        try (ServerSocket paused = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            link = link(Optional.empty(), paused.getLocalPort(), token);
            unanswered = link.call(ECHO, 0, HELLO);
            link.probe();
            Await.until(link::isSilent);
        }
        assertThat(failure(unanswered).code()).isEqualTo(ErrorCode.UNAVAILABLE);
        transport(token, Optional.empty())
                .listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), dispatcher);
        Await.until(() -> !link.isSilent());
        assertThat(link.call(ECHO, 0, HELLO).join()).isEqualTo(HELLO);
    }

    @Test
    void refusesACallerWithoutTheTokenAndPlainHttp() {
        int port = listen(Optional.empty());
        assertThat(failure(link(Optional.empty(), port, UUID.randomUUID()).call(ECHO, 0, HELLO)))
                .hasMessageContaining("another process");
        HttpRequest page = HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + port + "/manto.cluster.v1.Node/Exchange"))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Content-Type", "application/grpc")
                .header("manto-token", token.toString())
                .POST(HttpRequest.BodyPublishers.ofByteArray(HELLO))
                .build();
        assertThatThrownBy(() -> HttpClient.newHttpClient().send(page, HttpResponse.BodyHandlers.discarding()))
                .isInstanceOf(IOException.class);
        assertThat(served).hasValue(0);
    }

    @Test
    void withTlsAdmitsOnlyAMembersCertificateFromTheAuthority(@TempDir Path directory) throws Exception {
        TestCertificate member = TestCertificate.create(directory.resolve("member"), MutualTls.NAME);
        TestCertificate forged = TestCertificate.create(directory.resolve("forged"), MutualTls.NAME);
        TestCertificate website = TestCertificate.create(directory.resolve("website"), "localhost");
        Path authority = Files.writeString(
                directory.resolve("ca.crt"), Files.readString(member.chain()) + Files.readString(website.chain()));
        Optional<MutualTls> own = Optional.of(MutualTls.load(member.chain(), member.key(), authority));
        int port = listen(own);

        for (Optional<MutualTls> stranger :
                List.of(Optional.<MutualTls>empty(), unchecked(forged, authority), unchecked(website, authority))) {
            assertThat(failure(link(stranger, port, token).call(ECHO, 0, HELLO)).code())
                    .isEqualTo(ErrorCode.UNAVAILABLE);
        }
        for (TestCertificate impostor : List.of(forged, website)) {
            assertThat(failure(link(own, listen(unchecked(impostor, authority)), token)
                                    .call(ECHO, 0, HELLO))
                            .code())
                    .isEqualTo(ErrorCode.UNAVAILABLE);
            assertThatThrownBy(() -> MutualTls.load(impostor.chain(), impostor.key(), authority))
                    .isInstanceOf(GeneralSecurityException.class);
        }
        assertThat(served).hasValue(0);
        assertThat(link(own, port, token).call(ECHO, 0, HELLO).join()).isEqualTo(HELLO);
    }

    private static Optional<MutualTls> unchecked(TestCertificate own, Path authority) throws IOException {
        return Optional.of(new MutualTls(
                GrpcSslContexts.forServer(own.chain().toFile(), own.key().toFile())
                        .trustManager(authority.toFile())
                        .clientAuth(ClientAuth.REQUIRE)
                        .build(),
                GrpcSslContexts.forClient()
                        .keyManager(own.chain().toFile(), own.key().toFile())
                        .trustManager(authority.toFile())
                        .build()));
    }

    private int listen(Optional<MutualTls> tls) {
        return transport(token, tls).listen(ANY_PORT, dispatcher);
    }

    private Link link(Optional<MutualTls> tls, int port, UUID shown) {
        Link link = transport(UUID.randomUUID(), tls).link("peer", HostAndPort.fromParts("127.0.0.1", port), shown);
        opened.push(link);
        return link;
    }

    private Transport transport(UUID own, Optional<MutualTls> tls) {
        Transport transport = new Transport(own, tls, schedulers.create("failover"));
        opened.push(transport);
        return transport;
    }

    private static MantoException failure(CompletableFuture<?> call) {
        return call.handle(
                        (answer, failure) -> MantoException.from(Objects.requireNonNull(failure, "The call succeeded")))
                .join();
    }
}
