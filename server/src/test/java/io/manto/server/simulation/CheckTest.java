package io.manto.server.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.manto.core.bytes.Bytes;
import io.manto.core.command.Command;
import io.manto.core.command.DerivedWrite;
import io.manto.core.command.Parcel;
import io.manto.core.index.IndexTerms;
import io.manto.core.key.Murmur3;
import io.manto.core.key.RowKey;
import io.manto.core.row.Row;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.core.type.Values;
import io.manto.log.PackingCommandLog;
import io.manto.log.testing.Faults;
import io.manto.log.testing.Simulation;
import io.manto.storage.layout.IndexSection;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** CHECK finds damage that is planted behind the services' backs, and nothing else, while the table is written to. */
class CheckTest {
    private static final int ROWS = 3000;

    @TempDir
    Path directory;

    private final Simulation simulation = new Simulation(7);
    private Cluster cluster;
    private Client client;
    private int plantings;
    private boolean writing = true;

    @BeforeEach
    void createTable() {
        cluster = new Cluster(simulation, Cluster.Shape.EMBEDDED, directory, UnaryOperator.identity());
        client = cluster.client();
        client.run("CREATE KEYSPACE sim WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
        client.run("CREATE TABLE tickets (id int PRIMARY KEY, team int, points int)");
    }

    @AfterEach
    void stop() {
        writing = false;
        cluster.close();
    }

    @Test
    void findsRowsThatAViewLacksOrAddsOrHasWrong() {
        load(
                "CREATE MATERIALIZED VIEW by_team AS SELECT * FROM tickets WHERE team IS NOT NULL AND id IS NOT NULL PRIMARY KEY (team, id)");
        Table view = table("by_team");
        assertThat(check("MATERIALIZED VIEW by_team")).isEmpty();

        Row lost = row(view, 1, 11, 11);
        plant(
                lost.key().token(),
                new DerivedWrite.DeleteRow(view.storageId(), lost.key().bytes()));
        for (Row wrong : List.of(row(view, 2, 12, -5), row(view, 9, 13, 13))) {
            plant(wrong.key().token(), new DerivedWrite.PutRow(view.storageId(), wrong, false));
        }

        assertThat(check("MATERIALIZED VIEW by_team"))
                .satisfiesExactly(
                        found -> assertThat(found)
                                .containsIgnoringCase("missing")
                                .contains("team = 1 AND id = 11"),
                        found -> assertThat(found)
                                .containsIgnoringCase("different")
                                .contains("team = 2 AND id = 12", "should be 12", "is -5"),
                        found -> assertThat(found).containsIgnoringCase("extra").contains("team = 9 AND id = 13"));
        client.run("REBUILD MATERIALIZED VIEW by_team");
        assertThat(check("MATERIALIZED VIEW by_team")).isEmpty();
    }

    @Test
    void findsAWrongTotalInAGroupThatNeverStopsChanging() {
        load(
                "CREATE MATERIALIZED VIEW totals AS SELECT team, sum(points) AS total FROM tickets WHERE team IS NOT NULL GROUP BY team PRIMARY KEY (team)");
        Table view = table("totals");
        assertThat(check("MATERIALIZED VIEW totals")).isEmpty();

        RowKey group = row(view, 0, 0, 0).key();
        plant(group.token(), new DerivedWrite.Contribution(view.storageId(), group, true, List.of(Values.ofInt(1))));

        assertThat(check("MATERIALIZED VIEW totals"))
                .singleElement()
                .asString()
                .containsIgnoringCase("different")
                .contains("team = 0", "total");
    }

    @Test
    void findsEntriesThatAGlobalIndexLacksOrAdds() {
        load("CREATE GLOBAL INDEX by_points ON tickets (points)");
        Table table = table("tickets");
        Index index = table.indexes().get(0);
        assertThat(check("INDEX by_points")).isEmpty();

        for (int id : List.of(11, 12)) {
            boolean extra = id == 12;
            byte[] term = IndexTerms.term(table.column("points"), index, Values.ofInt(extra ? -5 : id));
            plant(
                    Murmur3.token(term),
                    new DerivedWrite.IndexEntry(
                            index.storageId(), term, row(table, 0, id, 0).key().bytes(), extra));
        }

        assertThat(check("INDEX by_points"))
                .satisfiesExactly(
                        found -> assertThat(found)
                                .containsIgnoringCase("missing")
                                .contains("id = 11"),
                        found -> assertThat(found).containsIgnoringCase("extra").contains("id = 12"));
    }

    @Test
    void findsEntriesThatALocalIndexLacksOrAdds() {
        load("CREATE INDEX by_points ON tickets (points)");
        Table table = table("tickets");
        Index index = table.indexes().get(0);
        assertThat(check("INDEX by_points")).isEmpty();

        RowKey key = row(table, 0, 11, 0).key();
        IntFunction<byte[]> entry = points -> new IndexSection(index)
                .entry(IndexTerms.term(table.column("points"), index, Values.ofInt(points)), key.bytes());
        cluster.damage(cluster.logs().shardMap().shardOf(key.token()), store -> {
            store.delete(entry.apply(11));
            store.put(entry.apply(-5), Bytes.EMPTY);
        });

        assertThat(check("INDEX by_points"))
                .satisfiesExactlyInAnyOrder(
                        found -> assertThat(found)
                                .containsIgnoringCase("missing")
                                .contains("id = 11"),
                        found -> assertThat(found).containsIgnoringCase("extra").contains("id = 11"));
    }

    /** Ticket n has n points, and belongs to team n % 10. The first few are then changed without a pause. */
    private void load(String definition) {
        client.run(definition);
        simulation.await(Futures.allDone(IntStream.range(0, ROWS)
                .mapToObj(id -> client.attempt(
                        "INSERT INTO tickets (id, team, points) VALUES (?, ?, ?)",
                        List.of(Values.ofInt(id), Values.ofInt(id % 10), Values.ofInt(id)),
                        Set.of()))
                .toList()));
        cluster.logs().setFaults(new Faults(0, 0, 0, 3));
        IntStream.range(0, 5).forEach(this::keepChanging);
    }

    private void keepChanging(int id) {
        if (writing) {
            String update = "UPDATE tickets SET team = %d, points = %d WHERE id = %d"
                    .formatted(
                            simulation.random().nextInt(3), simulation.random().nextInt(3), id);
            Futures.whenDone(
                    client.attempt(update),
                    answer -> simulation.create("writer").schedule(1, () -> keepChanging(id)),
                    failure -> {});
        }
    }

    private List<String> check(String what) {
        return client.run("CHECK " + what).stream().map(Answer::toString).toList();
    }

    private Table table(String name) {
        return cluster.schema().findTable("sim", name);
    }

    private static Row row(Table table, int team, int id, int points) {
        Map<String, Integer> values = Map.of("team", team, "id", id);
        return Row.of(table, column -> Values.ofInt(values.getOrDefault(column.name(), points)));
    }

    private void plant(long token, DerivedWrite write) {
        Command command = new Command.Deliver("vandal", List.of(new Parcel(++plantings, 0, write)));
        simulation.await(new PackingCommandLog(cluster.logs(), simulation::nowMicros)
                .append(
                        cluster.logs().shardMap().shardOf(token),
                        cluster.schema().version(),
                        command));
    }
}
