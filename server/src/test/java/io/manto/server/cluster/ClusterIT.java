package io.manto.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.NodeState;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import io.manto.cluster.transport.MutualTls;
import io.manto.server.broker.EmbeddedBroker;
import io.manto.server.config.Ports;
import io.manto.server.sources.Topics;
import io.manto.server.testing.Await;
import io.manto.server.testing.MantoProcess;
import io.manto.server.testing.TestCertificate;
import io.manto.server.testing.TestServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Four processes on one broker, under mutual TLS, which live through one story since a process costs seconds to start. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterIT {
    private static final int SHARDS = 3;
    private static final int PETS = 30;

    private final Map<String, TestServer> nodes = new HashMap<>();
    private final int kafkaPort = Ports.free();
    private TestCertificate certificate;
    private EmbeddedBroker broker;
    private CqlSession session;

    /** The nodes start before their broker. */
    @BeforeAll
    void start(@TempDir Path directory) throws Exception {
        certificate = TestCertificate.create(directory, MutualTls.NAME);
        start(directory, "front", "gateway");
        start(directory, "a", "storage");
        start(directory, "b", "storage,index,view,ingest");
        start(directory, "c", "storage,gateway,index,view,ingest");
        nodes.get("front").process().awaitOutput("Waiting for Kafka");
        broker = EmbeddedBroker.start(directory.resolve("broker"), kafkaPort, false);
        nodes.values().forEach(node -> node.process().awaitOutput("Try: "));
        Await.until(() -> nodes.values().stream().allMatch(ClusterIT::isReady));
        session = nodes.get("front").connect("zoo");
    }

    @AfterAll
    void stop() {
        nodes.values().forEach(TestServer::close);
        if (session != null) {
            session.close();
        }
        broker.close();
    }

    @Test
    @Order(1)
    void spreadsTheShardsAndShowsDriversTheGateways() {
        Await.until(() -> replicas()
                .equals(List.of("a serving", "a serving", "b serving", "b serving", "c serving", "c serving")));
        assertThat(texts("SELECT name, state FROM system_views.nodes"))
                .containsExactly("a up", "b up", "c up", "front up");
        Await.until(() -> gatewaysUp() == 2);
    }

    @Test
    @Order(2)
    void servesClientsOnGatewaysOnly() throws Exception {
        assertThat(nodes.get("a").get("/q/metrics").body()).contains("manto_shard_up");
        assertThat(nodes.get("a").get("/v1/cql").body()).contains("not a gateway");
        assertThatThrownBy(() -> new Socket("127.0.0.1", nodes.get("a").cqlPort()).close())
                .isInstanceOf(IOException.class);
    }

    @Test
    @Order(2)
    void importsAFileThroughANodeThatIsOnlyAGateway(@TempDir Path directory) throws IOException {
        on("front", "CREATE TABLE visits (id int PRIMARY KEY, day int)");
        Path file = Files.write(
                directory.resolve("visits.jsonl"),
                IntStream.range(0, PETS)
                        .mapToObj("{\"id\": %d, \"day\": 2}"::formatted)
                        .toList());
        String url = "--url=http://127.0.0.1:" + nodes.get("front").httpPort();

        manto(0, "import", "zoo.visits", file.toString(), url);

        assertThat(on("front", "SELECT sum(day) FROM visits").one().getInt(0)).isEqualTo(2 * PETS);
    }

    @Test
    @Order(2)
    void readsASourceOnTheIngestNodes() {
        on("front", "CREATE TABLE meals (id int PRIMARY KEY, eaten counter)");
        try (Topics kafka = new Topics(broker.address())) {
            kafka.create("meals", 2, Map.of());
            on("front", "CREATE SOURCE meals FROM TOPIC 'meals' INTO meals");
            kafka.send(
                    Map.of(),
                    IntStream.range(0, PETS)
                            .mapToObj(meal -> new ProducerRecord<String, String>(
                                    "meals", meal % 2, null, "{\"id\": %d, \"eaten\": 1}".formatted(meal % 5)))
                            .toList());
        }

        Await.until(
                () -> on("front", "SELECT rows FROM system_views.sources").one().getLong(0) == PETS);
        assertThat(on("front", "SELECT eaten FROM meals"))
                .extracting(row -> row.getLong(0))
                .hasSize(5)
                .containsOnly(PETS / 5L);
    }

    @Test
    @Order(3)
    void runsEveryKindOfStatementThroughEitherGateway() {
        on("front", "CREATE TABLE pets (id int PRIMARY KEY, kind text, age int)");
        on("c", "CREATE GLOBAL INDEX by_kind ON pets (kind)");
        on("front", "CREATE INDEX ON pets (age)");
        for (int id = 0; id < PETS; id++) {
            on("c", "INSERT INTO pets (id, kind, age) VALUES (%d, 'cat', %d)".formatted(id, id));
        }
        on(
                "c",
                "CREATE MATERIALIZED VIEW ages AS SELECT * FROM pets WHERE age IS NOT NULL AND id IS NOT NULL PRIMARY KEY (age, id)");
        on(
                "front",
                "BEGIN BATCH UPDATE pets SET kind = 'dog' WHERE id = 1; UPDATE pets SET kind = 'dog' WHERE id = 2; UPDATE pets SET kind = 'dog' WHERE id = 3; APPLY BATCH");

        assertThat(on("front", "UPDATE pets SET age = 0 WHERE id = 2 IF kind = 'cat'")
                        .one()
                        .getString("kind"))
                .isEqualTo("dog");
        assertThat(on("front", "SELECT id FROM pets WHERE kind = 'dog'"))
                .extracting(row -> row.getInt(0))
                .containsExactlyInAnyOrder(1, 2, 3);
        assertThat(on("front", "SELECT sum(age) FROM pets WHERE age > 1 AND age < 5")
                        .one()
                        .getInt(0))
                .isEqualTo(9);
        assertThat(on("front", "SELECT * FROM ages")).hasSize(PETS);
        assertThat(on("front", "CHECK MATERIALIZED VIEW ages")).isEmpty();
        assertThat(on("front", "CHECK INDEX by_kind")).isEmpty();
    }

    @Test
    @Order(4)
    void answersWhileANodeIsPausedAndBringsItTheSchemaAfterwards() {
        nodes.get("c").process().pause();
        try {
            assertFreshThroughTableIndexAndView(100);
            on("front", "ALTER TABLE pets ADD name text");
        } finally {
            nodes.get("c").process().resume();
        }
        Await.until(() -> texts("SELECT name, state FROM system_views.nodes").contains("c up") && gatewaysUp() == 2);
        assertThat(on("c", "SELECT * FROM pets WHERE id = 0")
                        .getColumnDefinitions()
                        .contains("name"))
                .isTrue();
    }

    @Test
    @Order(5)
    void retiresANodeOnlyIfOthersCanTakeItsShards() {

        assertThat(retire("a", 0)).contains("a is retired");
        assertThat(retire("b", 1)).contains("Each shard needs 2 storage nodes");
        Await.until(() -> replicas()
                .equals(List.of("b serving", "b serving", "b serving", "c serving", "c serving", "c serving")));
        nodes.get("a").process().stop();
        assertFreshThroughTableIndexAndView(101);
    }

    @Test
    @Order(6)
    void answersWhenANodeIsKilled() {
        nodes.get("c").process().kill();
        assertFreshThroughTableIndexAndView(102);
        Await.until(() -> on("front", "SELECT * FROM system.peers_v2").all().isEmpty());
        Await.until(() -> session.getMetadata().getNodes().size() == 1);
    }

    @Test
    @Order(7)
    void answersStaleReadsWhenItsLeaseHasRunOut() {
        broker.close();
        Await.until(() -> !isCalledInvalid("SELECT * FROM no_such_table"));
        assertThat(on("front", "SELECT * FROM pets ALLOW STALE")).hasSize(PETS);
        assertThat(on("front", "SELECT * FROM ages WHERE age = 102 ALLOW STALE"))
                .hasSize(1);
        assertThat(texts("SELECT name, state FROM system_views.nodes")).contains("b up", "front up");
    }

    private void assertFreshThroughTableIndexAndView(int age) {
        on("front", "UPDATE pets SET age = %d, kind = 'kind %d' WHERE id = 0".formatted(age, age));
        assertThat(on("front", "SELECT * FROM pets")).hasSize(PETS);
        assertThat(on("front", "SELECT * FROM pets WHERE kind = 'kind " + age + "'"))
                .hasSize(1);
        assertThat(on("front", "SELECT * FROM ages WHERE age = " + age)).hasSize(1);
    }

    private void start(Path directory, String name, String roles) {
        nodes.put(
                name,
                TestServer.launch(
                        directory.resolve(name),
                        "--kafka=127.0.0.1:" + kafkaPort,
                        "--shards=" + SHARDS,
                        "--fsync=false",
                        "--node-name=" + name,
                        "--roles=" + roles,
                        "--cluster-cert=" + certificate.chain(),
                        "--cluster-key=" + certificate.key()));
    }

    private String retire(String node, int exitCode) {
        return manto(exitCode, "retire", node, "--kafka=" + broker.address());
    }

    private static String manto(int exitCode, String... arguments) {
        try (MantoProcess command = MantoProcess.start(List.of(arguments))) {
            assertThat(command.awaitExit()).as(command.output()).isEqualTo(exitCode);
            return command.output();
        }
    }

    private ResultSet on(String gateway, String cql) {
        InetSocketAddress address =
                new InetSocketAddress("127.0.0.1", nodes.get(gateway).cqlPort());
        return session.execute(SimpleStatement.newInstance(cql)
                .setNode(session.getMetadata().findNode(address).orElseThrow()));
    }

    /** Only a gateway that holds its lease can know that. */
    private boolean isCalledInvalid(String cql) {
        return catchThrowable(() -> on("front", cql)) instanceof InvalidQueryException;
    }

    private long gatewaysUp() {
        return session.getMetadata().getNodes().values().stream()
                .filter(node -> node.getState() == NodeState.UP && node.getOpenConnections() > 0)
                .count();
    }

    private List<String> replicas() {
        return texts("SELECT node, state FROM system_views.shards");
    }

    private List<String> texts(String cql) {
        return on("front", cql).all().stream()
                .map(row -> row.getString(0) + " " + row.getString(1))
                .sorted()
                .toList();
    }

    private static boolean isReady(TestServer node) {
        try {
            return node.get("/q/health/ready").statusCode() == HttpURLConnection.HTTP_OK;
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
