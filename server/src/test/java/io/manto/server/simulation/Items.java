package io.manto.server.simulation;

import com.google.common.collect.Lists;
import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** A table with every kind of column, whose indexes and views come and go while it is written to. */
final class Items implements Workload {
    private static final int[] PAGE_SIZES = {1, 3, 1000};

    private final String table;
    private final Cluster cluster;
    private final Client client;
    private final Random random;
    private final List<ItemView> views;
    private final List<Derived> derived = new ArrayList<>();
    private final Derived ordering;
    private final String select;

    Items(String table, Cluster cluster) {
        this.table = table;
        this.cluster = cluster;
        client = cluster.client();
        random = cluster.random();
        select = "SELECT p, c, d, s, a, b, tags, attrs, seq, bulk, writetime(a) AS wa FROM " + table;
        views = ItemView.of(table);
        views.forEach(view -> derived.add(view.derived()));
        ordering = Derived.index(table, "a", "a");
        derived.addAll(List.of(
                ordering, Derived.index(table, "a_in_p", "(p), a"), Derived.globalIndex(table, "a_global", "a")));
        for (String target : List.of("b", "c", "s", "tags", "seq", "keys(attrs)", "entries(attrs)")) {
            String suffix = target.replace("(attrs)", "");
            derived.add(Derived.index(table, suffix, target));
            derived.add(Derived.globalIndex(table, suffix + "_global", target));
        }
    }

    @Override
    public void create() {
        client.run("""
                CREATE TABLE %s (p int, c int, d int, s int STATIC, a int, b text, tags set<int>, attrs map<text, int>,
                    seq list<int>, bulk blob, PRIMARY KEY (p, c, d)) WITH CLUSTERING ORDER BY (c ASC, d DESC)""".formatted(table));
        derived.stream().filter(unused -> random.nextBoolean()).forEach(chosen -> client.run(chosen.creation()));
    }

    /** The one that is named may be there or not, so a refusal is no violation. */
    @Override
    public CompletableFuture<?> step() {
        Derived chosen =
                derived.get(random.nextBoolean() ? random.nextInt(views.size()) : random.nextInt(derived.size()));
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
        for (int pageSize : PAGE_SIZES) {
            verifyFilters(scan, pageSize);
            if (ordering.isIn(schema)) {
                verifyOrder(scan, pageSize);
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

    private void verifyFilters(List<Answer> scan, int pageSize) {
        for (Filter filter : Filter.random(random)) {
            String query = select + " WHERE " + filter.cql() + " ALLOW FILTERING";
            Invariant.INDEXES_EQUAL_THE_SCAN.requireEqual(
                    scan.stream().filter(filter.test()).toList(),
                    client.run(query, pageSize),
                    query + ", in pages of " + pageSize);
        }
    }

    private void verifyOrder(List<Answer> scan, int pageSize) {
        boolean descending = random.nextBoolean();
        String query = select + " WHERE a >= 0 ORDER BY a" + (descending ? " DESC" : "");
        List<Answer> sorted = scan.stream()
                .filter(row -> row.has("a"))
                .sorted(Comparator.comparing(row -> row.number("a")))
                .toList();
        Invariant.INDEXES_EQUAL_THE_SCAN.requireEqual(
                descending ? Lists.reverse(sorted) : sorted,
                client.run(query, pageSize),
                query + ", in pages of " + pageSize);
    }
}
