package io.manto.benchmarks.workload;

import static io.manto.benchmarks.workload.Workload.bind;
import static io.manto.benchmarks.workload.Workload.each;
import static io.manto.benchmarks.workload.Workload.only;
import static io.manto.benchmarks.workload.Workload.read;
import static io.manto.benchmarks.workload.Workload.write;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What the standard workloads leave out, much of which Cassandra cannot do. */
public final class Shapes {
    private static final int BATCH_ROWS = 10;
    private static final int TABLES = 200;
    private static final int LARGE_ROWS = 5000;
    private static final int FLIPS = 1_000_000;

    private final Users users;
    private final Standard standard;

    public Shapes(Users users) {
        this.users = users;
        this.standard = new Standard(users);
    }

    public Scenario scenario() {
        List<String> schema = new ArrayList<>();
        Stream.concat(
                        Stream.of("users", "shared", "batched"),
                        IntStream.range(0, TABLES).mapToObj(table -> "many_" + table))
                .forEach(table -> schema.add("CREATE TABLE " + table + Users.DEFINITION));
        Collections.addAll(
                schema,
                "CREATE TABLE tagged (id bigint PRIMARY KEY, tags set<text>, scores map<text, int>)",
                "CREATE TABLE large (id bigint PRIMARY KEY, body text)",
                "CREATE TABLE wide (part bigint, id bigint, email text, PRIMARY KEY (part, id))",
                "CREATE INDEX ON wide (email)",
                "CREATE TABLE flipped (id bigint PRIMARY KEY, email text)",
                "CREATE INDEX ON flipped (email)",
                Users.viewBy("email", "flipped_by_email", "flipped"));
        return new Scenario(
                schema,
                Stream.of(builds(), queries(), scans(), otherWrites(), flips())
                        .flatMap(List::stream)
                        .toList());
    }

    private List<Workload> builds() {
        long rows = users.rows();
        return List.of(
                write("load_rows", rows, Users.insertInto("users"), users::row),
                write("load_rows_again", rows, Users.insertInto("shared"), users::row),
                build("build_local_index", "CREATE INDEX ON users (email)", "users"),
                build("build_global_index", "CREATE GLOBAL INDEX ON shared (email)", "shared"),
                build("build_view", Users.viewBy("email", "by_email", "shared"), "by_email"),
                Workload.of(
                                "build_3_indexes",
                                3,
                                Stream.of("country", "age", "score")
                                        .map(column -> "CREATE INDEX ON users (" + column + ")")
                                        .toList(),
                                operation -> bind(),
                                (operation, none) -> none.length == 0)
                        .followedBy(once(
                                "SELECT id FROM users WHERE country = 'nowhere' OR age = 0 OR score = -1",
                                (operation, ids) -> ids.length == 0))
                        .counting(rows),
                write(
                                "build_aggregate_view",
                                1,
                                "CREATE MATERIALIZED VIEW totals AS SELECT country, count(*) AS n, max(score) AS best FROM users"
                                        + " WHERE country IS NOT NULL GROUP BY country PRIMARY KEY (country)",
                                operation -> bind())
                        .followedBy(once("SELECT sum(n) FROM totals", (operation, sum) -> only(sum, rows)))
                        .counting(rows));
    }

    private Workload build(String name, String cql, String readFrom) {
        return write(name, 1, cql, operation -> bind())
                .followedBy(Standard.visible(readFrom, users.rows(), users::email))
                .counting(users.rows());
    }

    private static Workload once(String cql, Workload.Check check) {
        return Workload.of("once", 1, List.of(cql), operation -> bind(), check);
    }

    private List<Workload> queries() {
        Workload rewrites = write(
                "rewrites",
                Workload.TIMED,
                "UPDATE shared SET bio = ? WHERE id = ?",
                operation -> bind(users.bio(operation), users.pick(operation)));
        Map<String, Long> perCountry = LongStream.range(0, users.rows())
                .boxed()
                .collect(Collectors.groupingBy(users::country, Collectors.counting()));
        return List.of(
                standard.byEmail("global_unique", "shared"),
                standard.aboutOne(
                        "index_or",
                        Users.selectFrom("users WHERE country = ? OR age = ? LIMIT 20"),
                        id -> bind(users.country(id), users.age(id)),
                        (id, ids) -> each(
                                ids,
                                20,
                                found -> users.country(found).equals(users.country(id))
                                        || users.age(found) == users.age(id))),
                standard.aboutOne(
                        "index_in",
                        Users.selectFrom("users WHERE age IN (?, ?) LIMIT 20"),
                        id -> bind(users.age(id), users.age(id) + 1),
                        (id, ids) -> each(ids, 20, found -> Math.floorDiv(users.age(found) - users.age(id), 2) == 0)),
                standard.aboutOne(
                        "index_not_equal",
                        Users.selectFrom("users WHERE age != ? LIMIT 20"),
                        id -> bind(users.age(id)),
                        (id, ids) -> each(ids, 20, found -> users.age(found) != users.age(id))),
                standard.aboutOne(
                        "index_not_in",
                        Users.selectFrom("users WHERE age NOT IN (?, ?) LIMIT 20"),
                        id -> bind(users.age(id), users.age(id) + 1),
                        (id, ids) -> each(ids, 20, found -> Math.floorDiv(users.age(found) - users.age(id), 2) != 0)),
                standard.aboutOne(
                        "index_between",
                        Users.selectFrom("users WHERE age BETWEEN ? AND ? LIMIT 20"),
                        id -> bind(users.age(id), users.age(id) + 4),
                        (id, ids) -> each(ids, 20, found -> Math.floorDiv(users.age(found) - users.age(id), 5) == 0)),
                standard.aboutOne(
                        "index_like",
                        Users.selectFrom("users WHERE email LIKE ?"),
                        id -> bind(users.email(id).substring(0, 11) + '%'),
                        (id, ids) -> only(ids, id)),
                read(
                        "order_by",
                        Users.selectFrom("users WHERE score >= ? ORDER BY score LIMIT 20"),
                        operation -> bind(users.lowScore(operation)),
                        (operation, ids) -> ascendFrom(users.lowScore(operation), ids)),
                standard.aboutOne(
                        "order_by_filtered",
                        Users.selectFrom("users WHERE country = ? ORDER BY score LIMIT 20"),
                        id -> bind(users.country(id)),
                        (id, ids) -> ascendFrom(0, ids)
                                && each(ids, 20, found -> users.country(found).equals(users.country(id)))),
                standard.aboutOne(
                        "aggregate_view_key",
                        "SELECT n, best FROM totals WHERE country = ?",
                        id -> bind(users.country(id)),
                        (id, count) -> only(count, perCountry.getOrDefault(users.country(id), 0L))),
                standard.byEmail("view_key", "by_email").under("view_key_under_writes", rewrites),
                standard.aboutOne(
                                "read_key",
                                Users.selectFrom("shared WHERE id = ?"),
                                id -> bind(id),
                                (id, ids) -> only(ids, id))
                        .under("read_key_under_writes", rewrites));
    }

    private boolean ascendFrom(int lowest, long[] ids) {
        return ids.length == 20
                && IntStream.range(0, ids.length)
                        .allMatch(i -> users.score(ids[i]) >= (i == 0 ? lowest : users.score(ids[i - 1])));
    }

    private List<Workload> scans() {
        long rows = users.rows();
        long sum = LongStream.range(0, rows).map(users::score).sum();
        return List.of(
                read(
                                "scan_rows",
                                Users.selectFrom("users WHERE token(id) > ? LIMIT 1000"),
                                operation -> bind(Long.MIN_VALUE / rows * users.pick(operation)),
                                (operation, ids) -> each(ids, 1000, found -> found < rows))
                        .counting(1000),
                Workload.of(
                                "count_rows",
                                8,
                                List.of("SELECT count(*) FROM users"),
                                operation -> bind(),
                                (operation, count) -> only(count, rows))
                        .counting(rows),
                Workload.of(
                                "sum_rows",
                                8,
                                List.of("SELECT sum(CAST(score AS bigint)) FROM users"),
                                operation -> bind(),
                                (operation, total) -> only(total, sum))
                        .counting(rows));
    }

    private List<Workload> otherWrites() {
        long rows = users.rows();
        String body = LongStream.range(0, 1100)
                .mapToObj(users::bio)
                .collect(Collectors.joining())
                .substring(0, 100_000);
        List<String> manyTables = IntStream.range(0, TABLES)
                .mapToObj(table -> Users.insertInto("many_" + table))
                .toList();
        return List.of(
                batch("batch_logged_rows", "BEGIN BATCH "),
                batch("batch_unlogged_rows", "BEGIN UNLOGGED BATCH "),
                write(
                        "update_collections",
                        rows / 2,
                        "UPDATE tagged SET scores[?] = ?, tags = tags + {'seen'} WHERE id = ?",
                        id -> bind(users.country(id), users.score(id), id / 10)),
                Workload.of("insert_200_tables", rows, manyTables, users::row, (operation, none) -> none.length == 0),
                write("insert_100_kb", LARGE_ROWS, "INSERT INTO large (id, body) VALUES (?, ?)", id -> bind(id, body)),
                read(
                        "read_100_kb",
                        "SELECT id, body FROM large WHERE id = ?",
                        operation -> bind(operation % LARGE_ROWS),
                        (operation, ids) -> only(ids, operation % LARGE_ROWS)),
                write(
                                "insert_one_partition",
                                rows,
                                "INSERT INTO wide (part, id, email) VALUES (0, ?, ?)",
                                id -> bind(id, users.email(id)))
                        .followedBy(Standard.visible("wide", rows, users::email)),
                write("delete_partition_rows", 1, "DELETE FROM wide WHERE part = 0", operation -> bind())
                        .followedBy(once("SELECT id FROM wide WHERE part = 0", (operation, ids) -> ids.length == 0))
                        .counting(rows));
    }

    private Workload batch(String name, String begin) {
        return write(
                        name,
                        users.rows() / 2 / BATCH_ROWS,
                        begin + (Users.insertInto("batched") + "; ").repeat(BATCH_ROWS) + "APPLY BATCH",
                        operation -> LongStream.range(0, BATCH_ROWS)
                                .mapToObj(i -> users.row(operation * BATCH_ROWS + i))
                                .flatMap(Arrays::stream)
                                .toArray())
                .counting(BATCH_ROWS);
    }

    /** A lookup of the value that a row does not have must not have to step over its history. */
    private static List<Workload> flips() {
        String flip = "UPDATE flipped SET email = ? WHERE id = 0";
        List<String> lookups =
                List.of("SELECT id FROM flipped WHERE email = ?", "SELECT id FROM flipped_by_email WHERE email = ?");
        Function<String, Workload> lookup = name -> Workload.of(
                name, Workload.TIMED, lookups, operation -> bind("off"), (operation, ids) -> ids.length == 0);
        return List.of(
                lookup.apply("lookup_before_flips"),
                write("flips", FLIPS, flip, operation -> bind(operation % 2 == 0 ? "on" : "off"))
                        .followedBy(write("last", 1, flip, operation -> bind("on"))),
                lookup.apply("lookup_after_flips"));
    }
}
