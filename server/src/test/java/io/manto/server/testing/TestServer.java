package io.manto.server.testing;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import io.manto.server.client.Client;
import io.manto.server.client.ClientOptions;
import io.manto.server.config.Ports;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import picocli.CommandLine;

/** {@code manto serve} in a process of its own, on free ports. */
public final class TestServer implements AutoCloseable {
    static {
        // The driver formats timestamps in the zone that it finds when it is loaded.
        TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
    }

    private final int cqlPort = Ports.free();
    private final int httpPort = Ports.free();
    private final int kafkaPort;
    private final int clusterPort = Ports.free();
    private final MantoProcess process;

    private TestServer(String heap, Path dataDirectory, int kafkaPort, String... options) {
        this.kafkaPort = kafkaPort;
        List<String> arguments = new ArrayList<>(List.of(
                "serve",
                "--data-dir=" + dataDirectory,
                "--cql-port=" + cqlPort,
                "--http-port=" + httpPort,
                "--kafka-port=" + kafkaPort,
                "--cluster-port=" + clusterPort));
        arguments.addAll(List.of(options));
        process = MantoProcess.start(heap, arguments);
    }

    /** Returns once it is ready. */
    public static TestServer start(Path dataDirectory, String... options) {
        return start(dataDirectory, Ports.free(), options);
    }

    /** For a restart that Kafka's clients live through. */
    public static TestServer start(Path dataDirectory, int kafkaPort, String... options) {
        return ready(new TestServer(MantoProcess.USUAL_HEAP, dataDirectory, kafkaPort, options));
    }

    /** Returns at once. */
    public static TestServer launch(Path dataDirectory, String... options) {
        return new TestServer(MantoProcess.USUAL_HEAP, dataDirectory, Ports.free(), options);
    }

    public static TestServer startWithHeap(String heap, Path dataDirectory, String... options) {
        return ready(new TestServer(heap, dataDirectory, Ports.free(), options));
    }

    private static TestServer ready(TestServer server) {
        try {
            server.process.awaitOutput("Try: ");
            return server;
        } catch (AssertionError e) {
            server.close();
            throw e;
        }
    }

    /** What a server prints that must refuse to start. */
    public static String refusal(Path dataDirectory, String... options) {
        try (TestServer server = new TestServer(MantoProcess.USUAL_HEAP, dataDirectory, Ports.free(), options)) {
            server.process.awaitOutput("manto: ");
            if (server.process.awaitExit() == 0) {
                throw new AssertionError("A refusal exited with 0: " + server.process.output());
            }
            return server.process.output();
        }
    }

    public MantoProcess process() {
        return process;
    }

    public int cqlPort() {
        return cqlPort;
    }

    public int clusterPort() {
        return clusterPort;
    }

    public int httpPort() {
        return httpPort;
    }

    public String kafkaAddress() {
        return "127.0.0.1:" + kafkaPort;
    }

    /** A session that is cheap to open and close, patient with a busy machine, and pages only if asked to. */
    public CqlSession connect() {
        return sessions().build();
    }

    /** For such a session with a login or TLS. */
    public CqlSessionBuilder sessions() {
        DriverConfigLoader config = DriverConfigLoader.programmaticBuilder()
                .withString(DefaultDriverOption.PROTOCOL_VERSION, "V4")
                .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Duration.ofMinutes(1))
                .withDuration(DefaultDriverOption.CONNECTION_INIT_QUERY_TIMEOUT, Duration.ofMinutes(1))
                .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false)
                .withBoolean(DefaultDriverOption.REQUEST_WARN_IF_SET_KEYSPACE, false)
                .withInt(DefaultDriverOption.SESSION_LEAK_THRESHOLD, 0)
                .withInt(DefaultDriverOption.REQUEST_PAGE_SIZE, 0)
                .withInt(DefaultDriverOption.NETTY_IO_SIZE, 1)
                .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
                .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
                .build();
        return CqlSession.builder()
                .addContactPoint(new InetSocketAddress("127.0.0.1", cqlPort))
                .withLocalDatacenter("datacenter1")
                .withConfigLoader(config);
    }

    /** A session in the keyspace, which is made if it is new. */
    public CqlSession connect(String keyspace) {
        CqlSession session = connect();
        session.execute("CREATE KEYSPACE IF NOT EXISTS " + keyspace
                + " WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
        session.execute("USE " + keyspace);
        return session;
    }

    /** As the commands reach it, without a login. */
    public Client client() {
        return CommandLine.populateCommand(new ClientOptions(), "--url=http://127.0.0.1:" + httpPort)
                .connect();
    }

    /** The headers are names and values in turn. */
    public HttpResponse<String> post(String path, String body, String... headers) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + httpPort + path))
                .version(HttpClient.Version.HTTP_1_1)
                .headers(headers)
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        return HttpClient.newHttpClient()
                .sendAsync(request, HttpResponse.BodyHandlers.ofString())
                .join();
    }

    public HttpResponse<String> get(String path) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + httpPort + path))
                .build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    }

    @Override
    public void close() {
        process.close();
    }
}
