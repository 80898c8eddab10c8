package io.manto.server.fronts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.servererrors.UnauthorizedException;
import io.grpc.Grpc;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.TlsChannelCredentials;
import io.grpc.stub.BlockingClientCall;
import io.grpc.stub.MetadataUtils;
import io.manto.api.v1.ExecuteRequest;
import io.manto.api.v1.GatewayGrpc;
import io.manto.api.v1.PipelineRequest;
import io.manto.api.v1.PipelineResponse;
import io.manto.server.testing.TestCertificate;
import io.manto.server.testing.TestServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Authentication and TLS on every protocol. SecurityTest has the rules of roles and permissions. */
class SecurityIT {
    private static final String SECRET = "s3cret: é";

    private static TestCertificate certificate;
    private static TestServer server;
    private static CqlSession admin;
    private static ManagedChannel channel;

    @BeforeAll
    static void start(@TempDir Path directory) throws Exception {
        certificate = TestCertificate.create(directory);
        server = TestServer.start(
                directory.resolve("data"),
                "--fsync=false",
                "--admin-password-file=" + Files.writeString(directory.resolve("password"), SECRET + "\n"),
                "--tls-cert=" + certificate.chain(),
                "--tls-key=" + certificate.key());
        admin = connect("admin", SECRET);
        admin.execute("CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
        admin.execute("CREATE TABLE ks.t (p int PRIMARY KEY)");
        admin.execute("INSERT INTO ks.t (p) VALUES (7)");
        channel = Grpc.newChannelBuilderForAddress(
                        "127.0.0.1",
                        server.httpPort(),
                        TlsChannelCredentials.newBuilder()
                                .trustManager(certificate.chain().toFile())
                                .build())
                .build();
    }

    @AfterAll
    static void stop() {
        String output = server.process().output();
        server.close();
        channel.shutdownNow();
        admin.close();
        assertThat(output).doesNotContain("s3cret", "$2a$");
    }

    @Test
    void theNativeProtocolNeedsTlsAndAPassword() {
        assertThatThrownBy(() ->
                        server.sessions().withAuthCredentials("admin", SECRET).build())
                .hasMessageContaining("Could not reach");
        assertThatThrownBy(() ->
                        server.sessions().withSslContext(certificate.trust()).build())
                .hasMessageContaining("requires authentication");
        assertThatThrownBy(() -> connect("admin", "wrong")).hasMessageContaining("password are incorrect");
    }

    @Test
    void restNeedsTlsAndAPassword() throws Exception {
        assertThatThrownBy(() -> server.get("/q/health/ready")).isInstanceOf(IOException.class);
        assertThat(post("").statusCode()).isEqualTo(401);
        assertThat(post("Basic !").statusCode()).isEqualTo(401);
        assertThat(post(basic("admin", "wrong")).headers().firstValue("WWW-Authenticate"))
                .isPresent();
        assertThat(post(basic("admin", SECRET)).body()).contains("{\"p\": 7}");
        createReader("by_rest");
        assertThat(post(basic("by_rest", SECRET)).statusCode()).isEqualTo(200);
        admin.execute("REVOKE SELECT ON ks.t FROM by_rest");
        assertThat(post(basic("by_rest", SECRET)).statusCode()).isEqualTo(403);
        assertThat(send(request("/q/health/ready")).statusCode()).isEqualTo(200);
        assertThat(send(request("/q/openapi")).statusCode()).isEqualTo(401);
    }

    @Test
    void revokingReachesAnOpenPipeline() throws Exception {
        ExecuteRequest select =
                ExecuteRequest.newBuilder().setCql("SELECT p FROM ks.t").build();
        assertThatThrownBy(() -> GatewayGrpc.newBlockingStub(channel).execute(select))
                .hasMessageStartingWith("UNAUTHENTICATED");
        createReader("by_grpc");
        Metadata login = new Metadata();
        login.put(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), basic("by_grpc", SECRET));
        GatewayGrpc.GatewayBlockingV2Stub gateway = GatewayGrpc.newBlockingV2Stub(channel)
                .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(login));
        assertThat(gateway.execute(select).getRowsCount()).isEqualTo(1);
        assertThatThrownBy(() -> GatewayGrpc.newBlockingStub(channel).execute(select))
                .hasMessageStartingWith("UNAUTHENTICATED");

        BlockingClientCall<PipelineRequest, PipelineResponse> pipeline = gateway.pipeline();
        PipelineRequest message = PipelineRequest.newBuilder()
                .addCalls(PipelineRequest.Call.newBuilder().setExecute(select))
                .build();
        pipeline.write(message);
        assertThat(pipeline.read().getReplies(0).getResponse().getRowsCount()).isEqualTo(1);
        admin.execute("DROP ROLE by_grpc");
        pipeline.write(message);
        assertThat(pipeline.read().getReplies(0).getFailure().getCode()).isEqualTo("UNAUTHORIZED");
    }

    @Test
    void revokingReachesADriversPreparedStatement() {
        createReader("by_driver");
        try (CqlSession session = connect("by_driver", SECRET)) {
            BoundStatement select = session.prepare("SELECT p FROM ks.t").bind();
            BoundStatement insert =
                    session.prepare("INSERT INTO ks.t (p) VALUES (8)").bind();
            assertThat(session.execute(select).all()).hasSize(1);
            assertThatThrownBy(() -> session.execute(BatchStatement.newInstance(BatchType.UNLOGGED, insert)))
                    .isInstanceOf(UnauthorizedException.class);
            admin.execute("REVOKE SELECT ON ks.t FROM by_driver");
            assertThatThrownBy(() -> session.execute(select)).isInstanceOf(UnauthorizedException.class);
        }
    }

    @Test
    void thereIsNoDefaultPassword(@TempDir Path directory) {
        assertThat(TestServer.refusal(directory, "--auth=true")).contains("no superuser yet");
    }

    private static void createReader(String role) {
        admin.execute("CREATE USER " + role + " WITH PASSWORD '" + SECRET + "'");
        admin.execute("GRANT SELECT ON ks.t TO " + role);
    }

    private static CqlSession connect(String role, String password) {
        return server.sessions()
                .withSslContext(certificate.trust())
                .withAuthCredentials(role, password)
                .build();
    }

    private static String basic(String role, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((role + ":" + password).getBytes(UTF_8));
    }

    private static HttpResponse<String> post(String authorization) throws IOException, InterruptedException {
        return send(request("/v1/cql")
                .headers("Content-Type", "application/json", "Authorization", authorization)
                .POST(HttpRequest.BodyPublishers.ofString("{\"cql\": \"SELECT p FROM ks.t\"}")));
    }

    private static HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("https://127.0.0.1:" + server.httpPort() + path))
                .timeout(Duration.ofMinutes(1));
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return HttpClient.newBuilder()
                .sslContext(certificate.trust())
                .build()
                .send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
