package io.manto.benchmarks.workload;

import static io.manto.benchmarks.workload.Workload.bind;
import static io.manto.benchmarks.workload.Workload.each;
import static io.manto.benchmarks.workload.Workload.only;
import static io.manto.benchmarks.workload.Workload.read;
import static io.manto.benchmarks.workload.Workload.write;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** The fifteen workloads that both Manto and Cassandra run. */
public record Standard(Users users) {
    public static final String WRITES = "(insert|update)_.*";

    private static final int LAST_WRITES = 500;

    /** {@code indexClass} is {@code sai} or {@code legacy_local_table}. Manto gives both the same index. */
    public Scenario scenario(String indexClass) {
        List<String> schema = new ArrayList<>();
        Stream.of("plain", "indexed", "viewed", "claimed")
                .forEach(table -> schema.add("CREATE TABLE " + table + Users.DEFINITION));
        schema.add("CREATE TABLE events (device bigint, id bigint, kind int, bio text, PRIMARY KEY (device, id))");
        Stream.of("indexed (email)", "indexed (country)", "indexed (age)", "indexed (score)", "events (kind)")
                .forEach(target -> schema.add("CREATE INDEX ON " + target + " USING '" + indexClass + "'"));
        Stream.of("email", "country").forEach(column -> schema.add(Users.viewBy(column, "by_" + column, "viewed")));
        return new Scenario(
                schema,
                Stream.of(inserts(), reads(), indexQueries(), updates())
                        .flatMap(List::stream)
                        .toList());
    }

    private List<Workload> inserts() {
        long rows = users.rows();
        return List.of(
                write("insert_plain", rows, Users.insertInto("plain"), users::row),
                write("insert_4_indexes", rows, Users.insertInto("indexed"), users::row)
                        .followedBy(visible("indexed", rows, users::email)),
                write("insert_2_views", rows, Users.insertInto("viewed"), users::row)
                        .followedBy(visible("by_email", rows, users::email)),
                write(
                        "insert_wide",
                        rows,
                        "INSERT INTO events (device, id, kind, bio) VALUES (?, ?, ?, ?)",
                        id -> bind(users.device(id), id, users.kind(id), users.bio(id))),
                Workload.of(
                        "insert_if_absent",
                        rows / 10,
                        List.of(Users.insertInto("claimed") + " IF NOT EXISTS"),
                        users::row,
                        (operation, applied) -> only(applied, 1)));
    }

    private List<Workload> reads() {
        return List.of(
                aboutOne(
                        "read_key", Users.selectFrom("plain WHERE id = ?"), id -> bind(id), (id, ids) -> only(ids, id)),
                aboutOne(
                        "read_slice",
                        "SELECT id, kind, bio FROM events WHERE device = ? LIMIT 20",
                        id -> bind(users.device(id)),
                        (id, ids) -> each(ids, 20, found -> users.device(found) == users.device(id))),
                byEmail("view_key", "by_email"));
    }

    private List<Workload> indexQueries() {
        return List.of(
                byEmail("index_unique", "indexed"),
                aboutOne(
                        "index_common",
                        Users.selectFrom("indexed WHERE country = ? LIMIT 50"),
                        id -> bind(users.country(id)),
                        (id, ids) -> each(ids, 50, found -> users.country(found).equals(users.country(id)))),
                aboutOne(
                        "index_and",
                        Users.selectFrom("indexed WHERE country = ? AND age = ? LIMIT 5 ALLOW FILTERING"),
                        id -> bind(users.country(id), users.age(id)),
                        (id, ids) -> each(
                                ids,
                                5,
                                found -> users.country(found).equals(users.country(id))
                                        && users.age(found) == users.age(id))),
                read(
                        "index_range",
                        Users.selectFrom("indexed WHERE score >= ? AND score < ? LIMIT 20"),
                        operation -> bind(users.lowScore(operation), users.lowScore(operation) + 1000),
                        (operation, ids) -> each(
                                ids,
                                20,
                                found -> Math.floorDiv(users.score(found) - users.lowScore(operation), 1000) == 0)),
                aboutOne(
                        "index_in_partition",
                        "SELECT id, kind, bio FROM events WHERE device = ? AND kind = ?",
                        id -> bind(users.device(id), users.kind(id)),
                        (id, ids) -> each(
                                ids,
                                Users.PARTITION_ROWS / Users.KINDS,
                                found -> users.kind(found) == users.kind(id)
                                        && users.device(found) == users.device(id))));
    }

    private List<Workload> updates() {
        return List.of(update("update_indexed", "indexed", "indexed"), update("update_view_key", "viewed", "by_email"));
    }

    private Workload update(String name, String table, String readFrom) {
        long count = users.rows() / 4;
        LongFunction<String> email = id -> "new." + users.email(id);
        return write(name, count, "UPDATE " + table + " SET email = ? WHERE id = ?", id -> bind(email.apply(id), id))
                .followedBy(visible(readFrom, count, email));
    }

    Workload byEmail(String name, String table) {
        return aboutOne(
                name,
                Users.selectFrom(table + " WHERE email = ?"),
                id -> bind(users.email(id)),
                (id, ids) -> only(ids, id));
    }

    /** Each operation picks a row. The values and the check are given its id. */
    Workload aboutOne(String name, String cql, LongFunction<Object[]> values, Workload.Check check) {
        return read(
                name,
                cql,
                operation -> values.apply(users.pick(operation)),
                (operation, ids) -> check.holds(users.pick(operation), ids));
    }

    /** Reads the last writes back through the index or view. */
    static Workload visible(String table, long written, LongFunction<String> email) {
        return Workload.of(
                "visible",
                LAST_WRITES,
                List.of("SELECT id FROM " + table + " WHERE email = ?"),
                operation -> bind(email.apply(written - 1 - operation)),
                (operation, ids) -> only(ids, written - 1 - operation));
    }
}
