package io.manto.server.deploy;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import io.manto.cluster.membership.Role;
import io.manto.server.client.Client;
import io.manto.server.client.ClientOptions;
import io.manto.server.config.ServeOptions;
import io.manto.server.config.Settings;
import io.manto.server.local.Layout;
import io.manto.server.local.Links;
import io.manto.server.local.LocalCluster;
import io.manto.server.local.LocalOptions;
import io.manto.server.local.Member;
import io.manto.server.status.ClusterStatus;
import io.manto.server.testing.MantoProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.yaml.snakeyaml.Yaml;
import picocli.CommandLine;

/** Keeps the Helm chart, the Compose file and the local cluster together, and runs the chart's secure settings. */
class ChartIT {
    /** The variables that say where a process is, whose values must differ between a pod and this machine. */
    private static final Set<String> PLACE = Set.of(
            "MANTO_ADVERTISE",
            "MANTO_CLUSTER_PORT",
            "MANTO_CQL_PORT",
            "MANTO_DATA_DIR",
            "MANTO_HTTP_PORT",
            "MANTO_KAFKA",
            "MANTO_KAFKA_OPTION",
            "MANTO_LISTEN");

    @TempDir
    private static Path root;

    private static RenderedChart chart;
    private static Layout layout;

    @BeforeAll
    static void render() throws IOException, InterruptedException {
        chart = RenderedChart.render("--set=shards=3");
        for (Role role : Role.values()) {
            chart.mountSecrets(role, rootOf(role));
        }
        layout = new Layout(
                LocalOptions.parse(
                        "--data-dir=" + root.resolve("cluster"),
                        "--secrets=" + rootOf(Role.GATEWAY) + "/etc/manto",
                        "--shards=3",
                        "--gateways=1",
                        "--storage-nodes=1",
                        "--cql-port=0",
                        "--http-port=0",
                        "--kafka-port=0"),
                Links.DIRECT);
    }

    @ParameterizedTest
    @EnumSource
    void aLocalProcessHasTheEnvironmentOfItsPod(Role role) {
        Map<String, String> pod = settingsIn(chart.environment(role), rootOf(Role.GATEWAY));
        Map<String, String> local = layout.environment(member(role));

        assertThat(local).containsOnlyKeys(pod.keySet());
        assertThat(local).containsAllEntriesOf(Maps.filterKeys(pod, name -> !PLACE.contains(name)));
        assertThat(pod.get("MANTO_KAFKA_OPTION"))
                .contains(local.get("MANTO_KAFKA_OPTION").split(";"));
    }

    /** The pod listens beyond loopback, and has only the secrets that it mounts. */
    @ParameterizedTest
    @EnumSource
    void aPodHasAllThatItNeedsToStart(Role role) {
        assertThat(check(chart.environment(role), rootOf(role)).roles()).containsExactly(role);
    }

    @Test
    void kafkaGetsTheLoginOfTheStrimziExample() {

        assertThat(check(chart.environment(Role.VIEW), rootOf(Role.VIEW))
                        .kafka()
                        .clientOptions())
                .containsEntry("security.protocol", "SASL_SSL")
                .containsEntry("sasl.jaas.config", "sasl.jaas.config")
                .containsEntry("replication.factor", "3");
    }

    @Test
    void aComposeServiceHasAllThatItNeedsToStart() throws IOException {
        Map<String, Map<String, Map<String, Map<String, String>>>> compose =
                new Yaml().load(Files.readString(Path.of("../deploy/compose.yaml")));

        assertThat(compose.get("services").values().stream()
                        .map(service -> service.getOrDefault("environment", Map.of()))
                        .filter(environment -> environment.containsKey("MANTO_ROLES"))
                        .flatMap(environment -> check(environment, rootOf(Role.GATEWAY)).roles().stream()))
                .containsOnly(Role.values());
    }

    @Test
    void theClusterRunsOnTheChartsSecrets() throws IOException, InterruptedException {
        try (LocalCluster cluster = new LocalCluster(layout, MantoProcess.launcher());
                Client admin = cluster.connect(member(Role.GATEWAY))) {
            cluster.start();

            restoresAnEmbeddedBackupOfTwoShards(admin);
            usesEveryService(admin);
            assertThat(ClusterStatus.read(admin).troubles()).isEmpty();
            refusesAStranger();
            for (Role role : List.of(Role.STORAGE, Role.VIEW)) {
                for (JsonNode probe : chart.container(role).findValues("httpGet")) {
                    assertThat(probe(member(role), probe.get("path").asText())).startsWith("HTTP/1.1 200");
                }
            }
            cluster.kill();
        }
    }

    private static void restoresAnEmbeddedBackupOfTwoShards(Client admin) {
        List<String> restore = new ArrayList<>(List.of("restore", "src/test/resources/fixtures/0.1.0/backup"));
        restore.addAll(layout.clientArguments(member(Role.GATEWAY)));
        try (MantoProcess command = MantoProcess.start(restore)) {
            assertThat(command.awaitExit()).as(command::output).isZero();
        }
        assertThat(admin.execute("SELECT * FROM fixture.events").getRowsCount()).isEqualTo(4);
        assertThat(admin.execute("SELECT * FROM fixture.by_kind").getRowsCount())
                .isEqualTo(4);
        assertThat(admin.execute("SELECT * FROM fixture.events WHERE amount = 6")
                        .getRowsCount())
                .isOne();
    }

    private static void usesEveryService(Client admin) {
        admin.execute("CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
        admin.execute("CREATE TABLE k.t (id int PRIMARY KEY, day int)");
        admin.execute("CREATE GLOBAL INDEX ON k.t (day)");
        admin.execute("CREATE MATERIALIZED VIEW k.v AS SELECT * FROM k.t"
                + " WHERE day IS NOT NULL AND id IS NOT NULL PRIMARY KEY (day, id)");
        admin.execute("BEGIN BATCH INSERT INTO k.t (id, day) VALUES (1, 7);"
                + " INSERT INTO k.t (id, day) VALUES (3, 7); APPLY BATCH");

        assertThat(admin.execute("SELECT * FROM k.t WHERE day = 7").getRowsCount())
                .isEqualTo(2);
        assertThat(admin.execute("SELECT * FROM k.v WHERE day = 7").getRowsCount())
                .isEqualTo(2);
    }

    private static void refusesAStranger() {
        String url = "--url=" + layout.url(member(Role.GATEWAY));
        String authority = "--ca-cert=" + rootOf(Role.GATEWAY) + "/etc/manto/tls/ca.crt";
        try (Client stranger =
                CommandLine.populateCommand(new ClientOptions(), url, authority).connect()) {
            assertThatThrownBy(() -> stranger.execute("SELECT * FROM k.t")).hasMessageContaining("needs a login");
        }
    }

    /** A kubelet's probe names the pod's address as its host. */
    private static String probe(Member member, String path) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), member.httpPort())) {
            String request = "GET " + path + " HTTP/1.1\r\nHost: 192.0.2.7:8080\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(US_ASCII));
            return new String(socket.getInputStream().readAllBytes(), US_ASCII);
        }
    }

    /** Only checks: nothing listens. A variable that is not a setting is an unknown option. */
    private static Settings check(Map<String, String> environment, Path podRoot) {
        return ServeOptions.parse(settingsIn(environment, podRoot).entrySet().stream()
                .map(variable -> option(variable.getKey()) + "=" + variable.getValue())
                .toArray(String[]::new));
    }

    private static String option(String variable) {
        return variable.replace("MANTO_", "--").replace('_', '-').toLowerCase(Locale.ROOT);
    }

    private static Map<String, String> settingsIn(Map<String, String> environment, Path podRoot) {
        return Maps.transformValues(
                Maps.filterKeys(environment, name -> name.startsWith("MANTO_")),
                value -> value.startsWith("/") ? podRoot + value : value);
    }

    private static Path rootOf(Role role) {
        return root.resolve(role.toString());
    }

    private static Member member(Role role) {
        return layout.members().stream()
                .filter(member -> member.role() == role)
                .findFirst()
                .orElseThrow();
    }
}
