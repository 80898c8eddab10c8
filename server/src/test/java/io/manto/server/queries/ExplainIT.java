package io.manto.server.queries;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.google.common.collect.Lists;
import io.manto.server.testing.TestServer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What queries cost, as EXPLAIN ANALYZE shows it, and the advice that it gives. */
class ExplainIT {
    private static final int SHARDS = 8;
    private static final int TEAMS = 100;
    private static final int MEMBERS = 50;

    private static TestServer server;
    private static CqlSession session;

    @BeforeAll
    static void start(@TempDir Path directory) {
        server = TestServer.start(directory, "--shards=" + SHARDS, "--fsync=false");
        session = server.connect("plans");
        session.execute(
                "CREATE TABLE people (team int, id int, email text, badge int, land int, age int, shift int, spare int, PRIMARY KEY (team, id))");
        List.of("by_email ON people (email)", "land_anywhere ON people (land)", "by_shift ON people (shift)")
                .forEach(index -> session.execute("CREATE GLOBAL INDEX " + index));
        List.of(
                        "email_here ON people ((team), email)",
                        "by_badge ON people (badge)",
                        "by_land ON people (land)",
                        "by_age ON people (age)",
                        "by_spare ON people (spare)")
                .forEach(index -> session.execute("CREATE INDEX " + index));
        PreparedStatement insert = session.prepare(
                "INSERT INTO people (team, id, email, badge, land, age, shift) VALUES (?, ?, ?, ?, ?, ?, ?)");
        for (int team = 0; team < TEAMS; team++) {
            BatchStatement batch = BatchStatement.newInstance(BatchType.UNLOGGED);
            for (int id = team * MEMBERS; id < (team + 1) * MEMBERS; id++) {
                batch = batch.add(insert.bind(team, id, "e" + id, id, id % 3, id % 97, id % 2));
            }
            session.execute(batch);
        }
    }

    @AfterAll
    static void stop() {
        session.close();
        server.close();
    }

    @Test
    void aGlobalLookupAsksOneShardForKeysAndOneForTheRow() {
        List<Row> plan = analyze("email = 'e77'");

        assertThat(details(plan, "Index value")).singleElement().asString().contains("global index by_email");
        assertThat(details(plan, "Round")).containsExactly("1: keys", "2: rows");
        assertThat(steps(plan, "Round"))
                .allSatisfy(round -> assertThat(shards(round)).hasSize(1));
        assertThat(plan.get(0).getLong("rows")).isEqualTo(1);
    }

    @Test
    void aPartitionQueryAsksOneShardInAll() {
        List<Row> plan = analyze("team = 1 AND email = 'e77'");

        assertThat(details(plan, "Index value")).singleElement().asString().contains("partition index email_here");
        assertThat(steps(plan, "Round")).singleElement().satisfies(round -> {
            assertThat(shards(round)).hasSize(1);
            assertThat(round.getLong("rows")).isEqualTo(1);
        });
    }

    @Test
    void aCommonValueWithALimitStopsAfterItsFirstRoundAndShunsTheGlobalIndex() {
        List<Row> plan = analyze("land = 1 LIMIT 10");

        assertThat(details(plan, "Local index scan"))
                .singleElement()
                .asString()
                .contains("a global index would name over");
        assertThat(steps(plan, "Round")).singleElement().satisfies(round -> {
            assertThat(shards(round)).hasSize(1);
            assertThat(round.getLong("rows")).isEqualTo(10);
        });
    }

    @Test
    void aRareValueAsksEveryShardAtOnceAndAGlobalIndexIsAdvised() {
        List<Row> plan = analyze("badge = 77");

        assertThat(steps(plan, "Round"))
                .singleElement()
                .satisfies(round -> assertThat(shards(round)).hasSize(SHARDS));
        assertThat(details(plan, "Advice"))
                .anyMatch(advice -> advice.contains("CREATE GLOBAL INDEX ON plans.people (badge)"));
    }

    @Test
    void anIntersectionReadsOnlyTheRowsThatItReturns() {
        List<Row> plan = analyze("land = 1 AND age = 5");

        assertThat(steps(plan, "Intersect")).hasSize(1);
        assertThat(steps(plan, "Local index scan").get(0).getLong("rows"))
                .isPositive()
                .isEqualTo(plan.get(0).getLong("rows"));
    }

    @Test
    void anOrderWithALimitReadsAFewRowsOfEachShard() {
        List<Row> plan = analyze("badge > 100 ORDER BY badge DESC LIMIT 5");

        assertThat(steps(plan, "Ordered merge").get(0).getLong("rows")).isBetween(5L, 5L * SHARDS);
    }

    @Test
    void plainExplainRunsNothingAndFormsATree() {
        List<Row> plan = session.execute("EXPLAIN SELECT count(*) FROM people WHERE age = 1 OR age > 90")
                .all();

        assertThat(steps(plan, "Round")).isEmpty();
        assertThat(details(plan, "Aggregate")).containsExactly("on the shards");
        assertThat(plan.subList(1, plan.size()))
                .allMatch(step -> step.getInt("parent") >= 1 && step.getInt("parent") < step.getInt("id"));
    }

    @Test
    void theTableOfIndexesShowsStateStatisticsAndAdvice() {
        session.execute("SELECT id FROM people WHERE shift = 1 LIMIT 1");
        Row shift = index("by_shift");

        assertThat(shift.getString("state")).isEqualTo("ready");
        assertThat(shift.getInt("build_percent")).isEqualTo(100);
        assertThat(shift.getLong("uses")).isEqualTo(1);
        assertThat(shift.getLong("distinct_values")).isEqualTo(2);
        assertThat(shift.getString("advice")).contains("A handful of values");
        assertThat(index("by_spare").getString("advice")).contains("No query has used by_spare");
    }

    @Test
    void aPagingStateCarriesOnInAnotherSession() {
        SimpleStatement query = SimpleStatement.newInstance(
                        "SELECT id FROM plans.people WHERE badge < 10 ORDER BY badge")
                .setPageSize(6);
        ResultSet first = session.execute(query);

        try (CqlSession other = server.connect()) {
            assertThat(other.execute(query.setPagingState(
                                    first.getExecutionInfo().getPagingState()))
                            .all())
                    .extracting(row -> row.getInt(0))
                    .containsExactly(6, 7, 8, 9);
        }
    }

    private static Row index(String name) {
        return session.execute("SELECT * FROM system_views.indexes WHERE index_name = ?", name)
                .all()
                .get(0);
    }

    private static List<Row> analyze(String clause) {
        return session.execute("EXPLAIN ANALYZE SELECT * FROM people WHERE " + clause)
                .all();
    }

    private static List<Row> steps(List<Row> plan, String operator) {
        return plan.stream()
                .filter(step -> operator.equals(step.getString("operator")))
                .toList();
    }

    private static List<String> details(List<Row> plan, String operator) {
        return Lists.transform(steps(plan, operator), step -> step.getString("detail"));
    }

    private static List<Integer> shards(Row step) {
        return step.getList("shards", Integer.class);
    }
}
