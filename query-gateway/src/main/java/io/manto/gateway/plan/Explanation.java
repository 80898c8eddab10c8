package io.manto.gateway.plan;

import io.manto.core.key.ShardMap;
import io.manto.core.read.IndexScan;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.cql.where.Restriction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The plan of one execution of a query, with its reasons, as a tree of steps. */
public final class Explanation {
    /** An IN may have thousands of values. */
    private static final int SHOWN_PARTS = 8;

    private final Query query;
    private final Table table;
    private final ShardMap shards;
    private final Statistics statistics;
    private final Step root;
    private final Step access;

    public Explanation(Query query, Query.Bound bound, ShardMap shards, Statistics statistics) {
        this.query = query;
        this.table = query.table();
        this.shards = shards;
        this.statistics = statistics;
        Route route = query.route(bound);
        root = new Step("Select", summary(bound));
        Step parent = addFilter(addFolding(addSort(root), route));
        access = route instanceof Route.Global global
                ? addGlobal(parent, global)
                : addDirect(parent, (Route.Direct) route, bound);
        addAdvice(route);
    }

    public Step root() {
        return root;
    }

    /** The step that asks the shards. */
    public Step access() {
        return access;
    }

    private String summary(Query.Bound bound) {
        return (query.select().distinct() ? "distinct partitions of " : "")
                + (table.isView() ? "view " : "table ")
                + table
                + (bound.limit() == Integer.MAX_VALUE ? "" : ", at most " + bound.limit() + " rows")
                + (query.select().perPartitionLimit() == null
                        ? ""
                        : ", at most " + bound.perPartitionLimit() + " of each partition")
                + (query.select().allowStale() ? ", without waiting for the latest writes" : "");
    }

    private Step addSort(Step parent) {
        return query.order().sortsAtGateway()
                ? parent.add("Sort", "by " + Restriction.namesOf(query.order().sortColumns()) + ", at the gateway")
                : parent;
    }

    private Step addFolding(Step parent, Route route) {
        if (!query.selection().folds()) {
            return parent;
        }
        return parent.add(
                query.selection().isGrouped() ? "Group" : "Aggregate",
                query.pushedDown(route).isEmpty() ? "at the gateway" : "on the shards");
    }

    private Step addFilter(Step parent) {
        List<Restriction> rest = query.where().rest();
        return rest.isEmpty() ? parent : parent.add("Filter", new Restriction.And(rest) + ", on the shards");
    }

    private Step addDirect(Step parent, Route.Direct route, Query.Bound bound) {
        Index ordering = query.order().index();
        String reason = whyDirect(route, bound);
        Step step;
        if (ordering != null) {
            step = parent.add(
                    "Ordered merge",
                    "in the %s order of %s; %s"
                            .formatted(
                                    query.order().reversed() ? "descending" : "ascending", describe(ordering), reason));
        } else if (query.where().namesPartitions()) {
            step = parent.add(
                    query.where().namesRows() ? "Key lookup" : "Partition read",
                    reason + (query.order().reversed() ? ", read in reverse" : ""));
        } else {
            step = parent.add(
                    route.scan() == null ? "Table scan" : "Local index scan",
                    reason + ", so shards are asked in token order until the page is full");
        }
        addScan(step, route.scan());
        return step.asks(route.legs().stream().map(Leg::shard).toList());
    }

    private String whyDirect(Route.Direct route, Query.Bound bound) {
        if (query.where().namesPartitions()) {
            return query.where().namesRows() ? "the whole primary key is given" : "the whole partition key is given";
        }
        if (query.route(bound, true) != null) {
            return "a global index would name over %d rows on each shard".formatted(Router.COMMON_ROWS_PER_SHARD);
        }
        return route.scan() == null
                ? "no partition key is given and no index narrows the rows"
                : "no partition key is given and no global index applies";
    }

    private Step addGlobal(Step parent, Route.Global route) {
        Step step = parent.add(
                "Global index lookup",
                "no partition key is given, so each value's shard is asked for keys, and then the keys' shards for the rows");
        List<IndexScan> parts = new ArrayList<>(route.terms());
        List<Integer> asked = new ArrayList<>(route.terms().stream()
                .map(term -> shards.shardOfTerm(term.term()))
                .toList());
        IndexScan local = route.local();
        if (local != null) {
            parts.add(0, local);
            IntStream.range(0, shards.count()).forEach(asked::add);
        }
        addScan(step, new IndexScan.Union(parts));
        return step.asks(asked);
    }

    private void addScan(Step parent, @Nullable IndexScan scan) {
        if (scan instanceof IndexScan.Term term) {
            double rows = statistics.estimate(term);
            parent.add(
                    "Index value",
                    describe(index(term.storageId()))
                            + (Double.isNaN(rows)
                                    ? ""
                                    : ", about %d %s in the table"
                                            .formatted(Math.round(rows), Math.round(rows) == 1 ? "row" : "rows")));
        } else if (scan instanceof IndexScan.TermRange range) {
            parent.add("Index range", describe(index(range.storageId())));
        } else if (scan instanceof IndexScan.Key) {
            parent.add("Key", "the row or partition that a branch of OR names");
        } else if (scan instanceof IndexScan.Intersection all) {
            addParts(parent, "Intersect", "leapfrog join of", all.parts());
        } else if (scan instanceof IndexScan.Union any) {
            addParts(parent, "Union", "merge of", any.parts());
        }
    }

    private void addParts(Step parent, String operator, String method, List<IndexScan> parts) {
        Step step = parts.size() == 1 ? parent : parent.add(operator, "%s %d scans".formatted(method, parts.size()));
        parts.stream().limit(SHOWN_PARTS).forEach(part -> addScan(step, part));
    }

    private void addAdvice(Route route) {
        for (Restriction unanswered : FilteringRule.unanswered(query.where(), query.indexes())) {
            root.add("Advice", FilteringRule.remedy(table, query.where(), query.indexes(), unanswered));
        }
        Set<Integer> used = new HashSet<>();
        route.forEachIndex(query.order(), used::add);
        for (Index index : table.indexes()) {
            Optional<String> advice = used.contains(index.storageId())
                    ? Advice.onKind(table, index, statistics.latest(index.storageId()), shards.count())
                    : Advice.onUse(index, statistics.uses(index));
            advice.ifPresent(text -> root.add("Advice", text));
        }
    }

    private Index index(int storageId) {
        return Objects.requireNonNull(table.findIndexByStorageId(storageId));
    }

    private String describe(Index index) {
        return "%s index %s on %s"
                .formatted(
                        index.kind().name().toLowerCase(Locale.ROOT),
                        index.name(),
                        UsableIndexes.targetText(index.target(), table.column(index.columnId())));
    }
}
