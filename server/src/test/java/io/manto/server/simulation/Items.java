package io.manto.server.simulation;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Schema;
import io.manto.gateway.engine.Options;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** A table with every kind of column, whose indexes and views come and go while it is written to. */
final class Items implements Workload {
    private static final int FILTERS = 12;
    private static final int SMALL_PAGES = 12;

    private final String table;
    private final Cluster cluster;
    private final Client client;
    private final Random random;
    private final List<ItemView> views;
    private final List<Derived> derived = new ArrayList<>();
    /** By column, the indexes that ORDER BY needs. */
    private final Map<String, Derived> orderings = new TreeMap<>();

    private final String select;

    Items(String table, List<ItemView> views, Cluster cluster) {
        this.table = table;
        this.cluster = cluster;
        client = cluster.client();
        random = cluster.random();
        select = "SELECT p, c, d, s, a, b, f, tags, attrs, seq, bulk, writetime(a) AS wa FROM " + table;
        this.views = views;
        views.forEach(view -> derived.add(view.derived()));
        for (String target :
                List.of("a", "b", "c", "d", "s", "tags", "seq", "attrs", "keys(attrs)", "entries(attrs)")) {
            String suffix = target.replace("(attrs)", "");
            derived.add(Derived.index(table, suffix, target));
            derived.add(Derived.globalIndex(table, suffix + "_global", target));
            derived.add(Derived.index(table, suffix + "_in_p", "(p), " + target));
        }
        List.of("a", "s").forEach(column -> orderings.put(column, Derived.index(table, column, column)));
    }

    @Override
    public void create() {
        client.run("""
                CREATE TABLE %s (p int, c int, d int, s int STATIC, a int, b text, f double, tags set<int>, attrs map<text, int>,
                    seq list<int>, bulk blob, PRIMARY KEY (p, c, d)) WITH CLUSTERING ORDER BY (c ASC, d DESC)""".formatted(table));
        derived.stream().filter(unused -> random.nextBoolean()).forEach(chosen -> client.run(chosen.creation()));
    }

    /** The one that is named may be there or not, so a refusal is no violation. */
    @Override
    public CompletableFuture<?> step() {
        Derived chosen =
                derived.get(random.nextInt(random.nextBoolean() && !views.isEmpty() ? views.size() : derived.size()));
        int dice = random.nextInt(40);
        String cql = dice == 0
                ? "TRUNCATE " + table
                : dice < 5
                        ? chosen.drop()
                        : dice < 18 ? chosen.creation() : dice < 26 ? chosen.rebuild() : chosen.check();
        Set<ErrorCode> tolerated = dice < 18 ? Set.of() : Set.of(ErrorCode.INVALID);
        return client.attempt(cql, List.of(), tolerated).thenAccept(answer -> answer.ifPresent(chosen::requireClean));
    }

    @Override
    public void verify() {
        List<Answer> scan = scan();
        Schema schema = cluster.schema();
        for (int i = 0; i < FILTERS; i++) {
            Filter filter = Filter.random(random);
            List<Answer> matches = scan.stream().filter(filter.test()).toList();
            verifyQuery(" WHERE " + filter.cql(), matches);
            String column = Iterables.get(orderings.keySet(), i % orderings.size());
            if (orderings.get(column).isIn(schema)) {
                verifyOrder(filter, column, matches);
            }
        }
        for (ItemView view : views) {
            if (view.derived().isIn(schema)) {
                Invariant.VIEWS_EQUAL_THEIR_QUERY.requireEqualInAnyOrder(
                        view.computation().apply(scan), client.run(view.query(), 1 + random.nextInt(10)), view.query());
            }
        }
        derived.stream().filter(each -> each.isIn(schema)).forEach(each -> each.requireClean(client.run(each.check())));
    }

    String table() {
        return table;
    }

    List<Answer> scan() {
        return client.run(select);
    }

    private void verifyOrder(Filter filter, String column, List<Answer> matches) {
        boolean descending = random.nextBoolean();
        List<Answer> sorted = matches.stream()
                .sorted(Comparator.comparing(row -> row.has(column) ? row.number(column) : -1))
                .toList();
        verifyQuery(
                " WHERE " + filter.cql() + " ORDER BY " + column + (descending ? " DESC" : ""),
                descending ? Lists.reverse(sorted) : sorted);
    }

    private void verifyQuery(String clauses, List<Answer> expected) {
        String query = select + clauses + " ALLOW FILTERING";
        for (int pageSize : List.of(1, 2 + random.nextInt(SMALL_PAGES), Options.DEFAULT_PAGE_SIZE)) {
            Invariant.INDEXES_EQUAL_THE_SCAN.requireEqual(
                    expected, client.run(query, pageSize), query + ", in pages of " + pageSize);
        }
    }
}
