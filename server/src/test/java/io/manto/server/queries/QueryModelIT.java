package io.manto.server.queries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import com.google.common.collect.Lists;
import io.manto.server.testing.TestServer;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random queries through every route, at several page sizes and between writes, against a scan of the whole table. */
class QueryModelIT {
    private static final int QUERIES = Integer.getInteger("queries", 150);
    private static final int[] PAGE_SIZES = {0, 2, 25};
    private static final String ROWS = "SELECT * FROM t WHERE ";

    private static TestServer server;
    private static CqlSession session;

    private final Random random = new Random(Long.getLong("seed", 1));

    @BeforeAll
    static void start(@TempDir Path directory) {
        server = TestServer.start(directory, "--shards=5", "--fsync=false");
        session = server.connect("queries");
        session.execute(
                "CREATE TABLE t (p int, q int, a int, b int, s int STATIC, gs int STATIC, v int, g int, twice int, name text, "
                        + "tags set<int>, PRIMARY KEY ((p, q), a, b)) WITH CLUSTERING ORDER BY (a DESC, b ASC)");
        List.of("v", "(p, q), v", "twice", "s", "q")
                .forEach(target -> session.execute("CREATE INDEX ON t (" + target + ")"));
        List.of("g", "gs", "b", "twice", "tags")
                .forEach(target -> session.execute("CREATE GLOBAL INDEX ON t (" + target + ")"));
        session.execute("CREATE INDEX ON t (name) USING 'sai' WITH OPTIONS = {'case_sensitive': 'false'}");
    }

    @AfterAll
    static void stop() {
        session.close();
        server.close();
    }

    @Test
    void indexedQueriesEqualTheFilteredScan() {
        for (int i = 0; i < 300; i++) {
            write();
        }
        for (int checked = 0; checked < QUERIES; ) {
            write();
            RandomFilter filter = RandomFilter.next(random, 2);
            if (isAccepted(filter)) {
                List<Row> matches = read("SELECT * FROM t", 0).stream()
                        .filter(filter.test())
                        .toList();
                switch (checked++ % 5) {
                    case 0 -> checkLimit(filter, matches);
                    case 1 -> checkPerPartitionLimit(filter, matches);
                    case 2 -> checkOrder(filter, matches);
                    case 3 -> checkCounts(filter, matches);
                    default -> checkNamedPartitions(filter, matches);
                }
            }
        }
    }

    @Test
    void anUnansweredRestrictionIsNamedWithTheIndexThatWouldServeIt() {
        assertThatThrownBy(() -> session.execute(ROWS + "v = 1 AND (s = 2 OR g > 3)"))
                .hasMessageContainingAll("use ALLOW FILTERING", "g > ?", "CREATE INDEX ON queries.t (g)");
    }

    /** Like Cassandra, Manto refuses some pairs of restrictions on one column. */
    private static boolean isAccepted(RandomFilter filter) {
        try {
            session.execute(ROWS + filter.cql() + " LIMIT 1");
            return true;
        } catch (InvalidQueryException e) {
            assertThat(e).hasMessageFindingMatch("cannot be restricted by|More than one restriction");
            return false;
        }
    }

    private void checkLimit(RandomFilter filter, List<Row> matches) {
        int limit = 1 + random.nextInt(100);
        check(
                ROWS + filter.cql() + " LIMIT " + limit,
                matches.stream().limit(limit).toList());
    }

    private void checkPerPartitionLimit(RandomFilter filter, List<Row> matches) {
        int limit = 1 + random.nextInt(3);
        check(
                ROWS + filter.cql() + " PER PARTITION LIMIT " + limit,
                byPartition(matches).stream()
                        .flatMap(rows -> rows.stream().limit(limit))
                        .toList());
    }

    private void checkOrder(RandomFilter filter, List<Row> matches) {
        String column = List.of("v", "s", "q").get(random.nextInt(3));
        List<Row> sorted = matches.stream()
                .sorted(Comparator.comparingInt(row -> row.isNull(column) ? -1 : row.getInt(column)))
                .toList();
        boolean descending = random.nextBoolean();
        check(
                ROWS + filter.cql() + " ORDER BY " + column + (descending ? " DESC" : ""),
                descending ? Lists.reverse(sorted) : sorted);
    }

    private static void checkCounts(RandomFilter filter, List<Row> matches) {
        String count = "SELECT count(*) FROM t WHERE " + filter.cql();
        for (int pageSize : PAGE_SIZES) {
            assertThat(read(count, pageSize))
                    .as(count)
                    .extracting(row -> (int) row.getLong(0))
                    .containsExactly(matches.size());
            assertThat(read(count + " GROUP BY p, q", pageSize))
                    .as(count)
                    .extracting(row -> (int) row.getLong(0))
                    .isEqualTo(byPartition(matches).stream().map(List::size).toList());
        }
    }

    private static void checkNamedPartitions(RandomFilter filter, List<Row> matches) {
        if (filter.cql().matches(".*\\bq\\b.*")) {
            return;
        }
        String cql = ROWS + "p IN (4, 1, 2) AND q IN (0, 3, 5) AND " + filter.cql();
        List<Row> named = matches.stream()
                .filter(row -> Set.of(1, 2, 4).contains(row.getInt("p"))
                        && Set.of(0, 3, 5).contains(row.getInt("q")))
                .toList();
        check(
                cql,
                named.stream()
                        .sorted(Comparator.<Row>comparingInt(row -> row.getInt("p"))
                                .thenComparingInt(row -> row.getInt("q")))
                        .toList());
        check(
                cql + " ORDER BY v",
                named.stream()
                        .sorted(Comparator.comparingInt(row -> row.isNull("v") ? -1 : row.getInt("v")))
                        .toList());
    }

    private static void check(String cql, List<Row> expected) {
        for (int pageSize : PAGE_SIZES) {
            assertThat(Lists.transform(read(cql, pageSize), Row::getFormattedContents))
                    .as("%s in pages of %d", cql, pageSize)
                    .isEqualTo(Lists.transform(expected, Row::getFormattedContents));
        }
    }

    private static Collection<List<Row>> byPartition(List<Row> rows) {
        return rows.stream()
                .collect(Collectors.groupingBy(
                        row -> List.of(row.getInt("p"), row.getInt("q")), LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private static List<Row> read(String cql, int pageSize) {
        return session.execute(SimpleStatement.newInstance(cql).setPageSize(pageSize))
                .all();
    }

    private void write() {
        String partition = "p = %d AND q = %d".formatted(value(), value());
        session.execute(
                switch (random.nextInt(20)) {
                    case 0 -> "DELETE FROM t WHERE %s AND a >= 0".formatted(partition);
                    case 1, 2, 3 ->
                        "UPDATE t SET s = %s, gs = %s WHERE %s".formatted(valueOrNull(), valueOrNull(), partition);
                    default ->
                        "UPDATE t SET v = %s, g = %s, twice = %s, name = 'n%d%d', tags = {%d, %d} WHERE %s AND a = %d AND b = %d"
                                .formatted(
                                        valueOrNull(),
                                        valueOrNull(),
                                        valueOrNull(),
                                        value(),
                                        value(),
                                        value(),
                                        value(),
                                        partition,
                                        value(),
                                        value());
                });
    }

    private int value() {
        return random.nextInt(RandomFilter.VALUES);
    }

    private String valueOrNull() {
        return random.nextInt(8) == 0 ? "null" : String.valueOf(value());
    }
}
