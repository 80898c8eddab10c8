package io.manto.server.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.core.error.Limits;
import io.manto.log.testing.Faults;
import io.manto.log.testing.Simulation;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an operator sees of indexes and views that are being built, or have failed. */
class OperationsTest {
    private static final int ROWS = 600;
    private static final String VIEW =
            "CREATE MATERIALIZED VIEW d AS SELECT * FROM t WHERE name IS NOT NULL AND id IS NOT NULL PRIMARY KEY (name, id)";
    private static final String TOTALS =
            "CREATE MATERIALIZED VIEW d AS SELECT team, count(*) AS n, max(name), sum(price) FROM t WHERE team IS NOT NULL GROUP BY team PRIMARY KEY (team)";
    private static final String TOO_LONG = '\'' + "x".repeat(Limits.KEY_BYTES + 1) + '\'';

    private final Simulation simulation = new Simulation(3);
    private Cluster cluster;
    private Client client;

    @BeforeEach
    void createTable(@TempDir Path directory) {
        cluster = new Cluster(simulation, Cluster.Shape.EMBEDDED, directory, UnaryOperator.identity());
        client = cluster.client();
        client.run("CREATE KEYSPACE sim WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
        client.run("CREATE TABLE t (id int PRIMARY KEY, team int, name text, price decimal)");
    }

    @AfterEach
    void stop() {
        cluster.close();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "indexes | CREATE INDEX d ON t (name)        | count(*) AS n FROM t WHERE name = 'x'",
                "indexes | CREATE GLOBAL INDEX d ON t (name) | count(*) AS n FROM t WHERE name = 'x'",
                "views   |" + VIEW + "| count(*) AS n FROM d",
                "views   |" + TOTALS + "| n FROM d"
            })
    void aBuildShowsItsProgressAndNeverAnswersInPart(String kinds, String creation, String count) {
        IntStream.range(0, ROWS)
                .forEach(id -> client.run("INSERT INTO t (id, team, name) VALUES (%d, 0, 'x')".formatted(id)));
        cluster.logs().setFaults(new Faults(0, 0, 0, 20));
        client.run(creation);
        List<CompletableFuture<Optional<List<Answer>>>> early =
                List.of(client.attempt("SELECT " + count), client.attempt("SELECT " + count + " ALLOW STALE"));

        Answer building = status(kinds);
        assertThat(building.text("state")).isEqualTo("'building'");
        assertThat(building.number("build_percent")).isBetween(1L, 99L);

        early.forEach(
                read -> assertThat(simulation.await(read).orElseThrow().get(0).number("n"))
                        .isEqualTo(ROWS));
        Answer ready = status(kinds);
        assertThat(ready.only(List.of("state", "build_percent", "lag", "failure")))
                .hasToString("{build_percent=100, lag=0, state='ready'}");
        assertThat(ready.number("size_bytes")).isPositive();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "indexes | INDEX             | CREATE INDEX d ON t (name)        | t WHERE name = 'x'",
                "indexes | INDEX             | CREATE GLOBAL INDEX d ON t (name) | t WHERE name = 'x'",
                "views   | MATERIALIZED VIEW |" + VIEW + "| d",
                "views   | MATERIALIZED VIEW |" + TOTALS + "| d"
            })
    void aFailureNamesItsRowAndRebuildEndsIt(String kinds, String kind, String creation, String source) {
        client.run("INSERT INTO t (id, team, name) VALUES (7, 0, %s)".formatted(TOO_LONG));
        client.run(creation);

        assertThatThrownBy(() -> client.run("SELECT * FROM " + source))
                .hasMessageContainingAll("has failed", "sim.t WHERE id = 7", "REBUILD");
        assertThat(status(kinds).text("state")).isEqualTo("'failed'");
        assertThat(status(kinds).has("failure")).isTrue();

        client.run("UPDATE t SET name = 'x' WHERE id = 7");
        client.run("REBUILD " + kind + " d");
        assertThat(client.run("SELECT * FROM " + source)).hasSize(1);
        assertThatThrownBy(() -> client.run("UPDATE t SET name = %s WHERE id = 7".formatted(TOO_LONG)))
                .hasMessageContaining("gave INVALID");
        assertThat(status(kinds).text("state")).isEqualTo("'ready'");
    }

    @Test
    void aDecimalThatCannotBeSummedIsRefusedBeforeItFailsTheView() {
        client.run(TOTALS);

        assertThatThrownBy(() -> client.run("INSERT INTO t (id, team, price) VALUES (1, 0, 1e2000000)"))
                .hasMessageContainingAll("gave INVALID", "exponent");
        assertThat(client.run("SELECT * FROM d")).isEmpty();
    }

    @Test
    void aViewFailsRatherThanShowTwoRowsAsOne() {
        client.run("CREATE TABLE prices (price decimal PRIMARY KEY, shop int)");
        client.run(
                "CREATE MATERIALIZED VIEW d AS SELECT * FROM prices WHERE shop IS NOT NULL AND price IS NOT NULL PRIMARY KEY (shop, price)");
        client.run("INSERT INTO prices (price, shop) VALUES (1.0, 1)");
        client.run("INSERT INTO prices (price, shop) VALUES (1.00, 1)");

        assertThatThrownBy(() -> client.run("SELECT * FROM d"))
                .hasMessageContainingAll("sort as equal", "shop = 1 AND price = 1.0");
    }

    @Test
    void aFilterCannotDependOnTheTime() {
        client.run("ALTER TABLE t ADD due timestamp");

        assertThatThrownBy(() -> client.run(VIEW.replace("WHERE", "WHERE due > current_timestamp() - 1d AND")))
                .hasMessageContaining("Cannot use current_timestamp()");
    }

    private Answer status(String kinds) {
        return client.run("SELECT * FROM system_views." + kinds).get(0);
    }
}
