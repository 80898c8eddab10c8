package io.manto.server.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.datastax.oss.driver.api.core.CqlSession;
import io.manto.server.config.Ports;
import io.manto.server.testing.MantoProcess;
import io.manto.server.testing.TestServer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the packaged examples as their READMEs say. A build of the whole project packages them before the server. */
class ExamplesIT {
    private static final Path EXAMPLES = Path.of("../examples");
    private static final Path PRODUCER = EXAMPLES.resolve("kafka-producer/target/kafka-producer.jar");
    private static final Path SERVICE = EXAMPLES.resolve("quarkus-service/target/quarkus-app/quarkus-run.jar");

    @Test
    void theServiceFindsItsOwnOrdersAndTheProducers(@TempDir Path directory) throws Exception {
        assumeTrue(Files.exists(SERVICE), "This build left the examples out");
        int port = Ports.free();
        try (TestServer server = TestServer.start(directory, "--fsync=false");
                CqlSession session = server.connect("shop");
                MantoProcess service = java(
                        "-Dquarkus.http.port=" + port,
                        "-Dquarkus.grpc.clients.manto.port=" + server.httpPort(),
                        "-jar",
                        SERVICE.toString())) {
            Files.readAllLines(EXAMPLES.resolve("schema.cql")).forEach(session::execute);
            try (MantoProcess producer = java("-jar", PRODUCER.toString(), server.kafkaAddress())) {
                producer.awaitOutput("Sent 5 records");
            }
            assertThat(SourceStatus.caughtUp(session, "order_events")).isEqualTo(SourceStatus.healthy(5, 0));
            service.awaitOutput("Listening on");

            String placed = "{\"id\":4,\"customer\":\"ada\",\"status\":\"placed\",\"total\":7.50}";
            String shipped = "{\"id\":1,\"customer\":\"ada\",\"status\":\"shipped\",\"total\":19.90}";
            var orders = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/orders?customer=ada"))
                    .header("Content-Type", "application/json");
            assertThat(send(orders.POST(HttpRequest.BodyPublishers.ofString(placed)))
                            .statusCode())
                    .isEqualTo(204);
            assertThat(send(orders.GET()).body())
                    .isIn("[" + placed + "," + shipped + "]", "[" + shipped + "," + placed + "]");
        }
    }

    private static MantoProcess java(String... arguments) {
        return new MantoProcess(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                Map.of("JDK_JAVA_OPTIONS", "-Xmx256m -XX:TieredStopAtLevel=1"),
                List.of(arguments));
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
