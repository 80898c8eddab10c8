package io.manto.server.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.google.common.base.Splitter;
import io.manto.server.testing.MantoProcess;
import io.manto.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an operator watches: the metrics that the dashboard and the alerts use, and {@code manto status}. */
class MonitoringIT {
    private static final Path FILES = Path.of("../deploy/helm/manto/monitoring");
    private static final Pattern SELECTOR = Pattern.compile("\\b((?:manto|jvm|process)_\\w+)(?:\\{([^}]*)})?");
    /** The labels that Prometheus adds to what it scrapes are left out. */
    private static final Pattern MATCHER = Pattern.compile("\\b(?!namespace|job)(\\w+)(?:=~|!=|=)\"([^\"]*)\"");

    private static TestServer server;
    private static List<String> series;

    @BeforeAll
    static void useEveryPart(@TempDir Path directory) throws IOException, InterruptedException {
        server = TestServer.start(directory);
        try (CqlSession session = server.connect("shop")) {
            session.execute("CREATE TABLE orders (id int PRIMARY KEY, day int)");
            session.execute("CREATE INDEX ON orders (day)");
            session.execute("CREATE MATERIALIZED VIEW by_day AS SELECT * FROM orders"
                    + " WHERE day IS NOT NULL AND id IS NOT NULL PRIMARY KEY (day, id)");
            session.execute("INSERT INTO orders (id, day) VALUES (1, 2)");
            session.execute("SELECT * FROM by_day");
        }
        series = server.get("/q/metrics").body().lines().toList();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"alerts.yaml", "dashboard.json"})
    void everyNameAndLabelInUseIsExported(String file) throws IOException {
        JsonNode document = new YAMLMapper().readTree(FILES.resolve(file).toFile());
        List<MatchResult> selectors = document.findValuesAsText("expr").stream()
                .flatMap(expression -> SELECTOR.matcher(expression).results())
                .toList();

        assertThat(selectors).hasSizeGreaterThan(10).allSatisfy(MonitoringIT::assertExported);
    }

    @Test
    void countsRequestsByInterfaceKindAndOutcome() {
        assertThat(series)
                .contains(
                        "manto_requests_total{interface=\"native\",kind=\"write\",outcome=\"ok\"} 1.0",
                        "manto_requests_total{interface=\"native\",kind=\"schema\",outcome=\"ok\"} 4.0",
                        "manto_requests_total{interface=\"rest\",kind=\"write\",outcome=\"ok\"} 0.0");
    }

    @Test
    void statusShowsAnEmbeddedInstance() {
        try (MantoProcess status =
                MantoProcess.start(List.of("status", "--url=http://127.0.0.1:" + server.httpPort()))) {
            assertThat(status.awaitExit()).as(status.output()).isZero();
            assertThat(status.output()).contains("serving", "orders_day_idx", "by_day", "Healthy.");
        }
    }

    private static void assertExported(MatchResult selector) {
        List<String> named = series.stream()
                .filter(line -> line.matches(selector.group(1) + "[{ ].*"))
                .toList();
        assertThat(named).as(selector.group(1)).isNotEmpty();
        MATCHER.matcher(String.valueOf(selector.group(2))).results().forEach(matcher -> {
            for (String value : Splitter.on('|').split(matcher.group(2))) {
                String label = matcher.group(1) + "=\"" + value + "\"";
                assertThat(named).as(label).anyMatch(line -> line.contains(label));
            }
        });
    }
}
