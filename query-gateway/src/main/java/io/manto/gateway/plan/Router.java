package io.manto.gateway.plan;

import io.manto.core.key.KeyRange;
import io.manto.core.key.KeyRanges;
import io.manto.core.key.RowKey;
import io.manto.core.key.ShardMap;
import io.manto.core.predicate.Predicate;
import io.manto.core.read.IndexScan;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.cql.term.Bindings;
import io.manto.cql.where.Restriction;
import io.manto.cql.where.Slices;
import io.manto.cql.where.Where;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the route of each execution. With the whole partition key, it goes to that partition's shard, where a local
 * index may help. Without it, equality goes to a global index. Otherwise it asks the shards in token order.
 */
final class Router {
    /** A value with more rows than this on every shard is cheaper to read where the rows are. */
    static final int COMMON_ROWS_PER_SHARD = 100;

    /** A guess, until the first partitions have answered. */
    private static final int ROWS_PER_SLICE = 16;

    /** The most partitions that are merged one by one for their index's order. Any more are merged by their shards. */
    private static final int MERGED_PARTITIONS = 64;

    private final Where where;
    private final @Nullable Index orderIndex;
    private final ShardMap shards;
    private final Statistics statistics;
    private final IndexScans local;
    private final IndexScans global;
    /** With no index, only the keys in an OR can narrow the rows. */
    private final boolean mayScan;

    private final List<Leg> everyShard;

    Router(Table table, Where where, UsableIndexes indexes, RowOrder order, ShardMap shards, Statistics statistics) {
        this.where = where;
        this.orderIndex = order.index();
        this.shards = shards;
        this.statistics = statistics;
        List<Index> preferred = new ArrayList<>();
        if (!(where.namesPartitions() && where.namesRows())) {
            Optional.ofNullable(orderIndex).ifPresent(preferred::add);
            preferred.addAll(indexes.ofKind(Index.Kind.PARTITION));
            preferred.addAll(indexes.ofKind(Index.Kind.LOCAL));
        }
        local = new IndexScans(table, preferred);
        global = new IndexScans(
                table, where.namesPartitions() || orderIndex != null ? List.of() : indexes.ofKind(Index.Kind.GLOBAL));
        mayScan = !local.isEmpty() || where.rest().stream().anyMatch(Restriction.Or.class::isInstance);
        everyShard = where.namesPartitions() ? List.of() : shardsOf(KeyRange.ALL);
    }

    Route choose(Predicate filter, Bindings bindings) {
        Route.Global lookup = lookup(filter, bindings);
        if (lookup == null) {
            return direct(filter, bindings);
        }
        double keys = estimate(lookup);
        if (keys > COMMON_ROWS_PER_SHARD * shards.count()) {
            Route.Direct direct = direct(filter, bindings);
            // The two estimates of one value differ, since they come from samples.
            if (statistics.estimate(direct.scan()) <= 2 * keys) {
                return direct;
            }
        }
        return lookup;
    }

    Route.Direct direct(Predicate filter, Bindings bindings) {
        IndexScan scan = mayScan ? local.of(filter) : null;
        if (where.namesPartitions()) {
            return new Route.Direct(partitions(bindings), scan, where.namesRows() ? 1 : ROWS_PER_SLICE);
        }
        List<Leg> legs = where.restrictsToken() ? shardsOf(where.tokenRange(bindings)) : everyShard;
        return new Route.Direct(legs, scan, legs.size() > 1 ? statistics.estimate(scan) / shards.count() : Double.NaN);
    }

    /** Null unless a global index helps. */
    Route.@Nullable Global lookup(Predicate filter, Bindings bindings) {
        return global.isEmpty() ? null : lookup(filter, where.tokenRange(bindings));
    }

    private Route.@Nullable Global lookup(Predicate filter, KeyRange keys) {
        if (filter instanceof Predicate.And and) {
            return and.parts().stream()
                    .map(part -> lookup(part, keys))
                    .filter(Objects::nonNull)
                    .min(Comparator.comparing((Route.Global route) -> route.local() != null)
                            .thenComparingDouble(this::estimate))
                    .orElse(null);
        }
        if (filter instanceof Predicate.Or or) {
            return lookupOfAny(or.parts(), keys);
        }
        IndexScan scan = global.of(filter);
        if (scan instanceof IndexScan.Union in) {
            return new Route.Global(
                    in.parts().stream().map(IndexScan.Term.class::cast).toList(), null, keys);
        }
        return scan instanceof IndexScan.Term term ? new Route.Global(List.of(term), null, keys) : null;
    }

    private Route.@Nullable Global lookupOfAny(List<Predicate> branches, KeyRange keys) {
        List<IndexScan.Term> terms = new ArrayList<>();
        List<IndexScan> scans = new ArrayList<>();
        for (Predicate branch : branches) {
            Route.Global lookup = lookup(branch, keys);
            IndexScan scan = lookup == null ? local.ofBranch(branch) : lookup.local();
            if (lookup == null && scan == null) {
                return null;
            }
            terms.addAll(lookup == null ? List.of() : lookup.terms());
            scans.addAll(scan == null ? List.of() : List.of(scan));
        }
        if (scans.isEmpty()) {
            return new Route.Global(terms, null, keys);
        }
        // Every shard must be asked anyway, so global indexes are worth their wait only if nothing else will do.
        return local.of(new Predicate.Or(branches)) != null
                ? null
                : new Route.Global(terms, new IndexScan.Union(scans), keys);
    }

    private double estimate(Route.Global route) {
        double keys = route.local() == null ? 0 : statistics.estimate(route.local());
        for (IndexScan.Term term : route.terms()) {
            keys += statistics.estimate(term);
        }
        return keys;
    }

    private List<Leg> partitions(Bindings bindings) {
        List<byte[]> partitions = where.partitions(bindings);
        Slices slices = where.slices(bindings, partitions.size());
        if (slices.isEmpty()) {
            return List.of();
        }
        if (orderIndex != null && (orderIndex.kind() == Index.Kind.LOCAL || partitions.size() > MERGED_PARTITIONS)) {
            return Leg.byShard(
                    KeyRanges.sorted(partitions.stream()
                            .flatMap(partition -> slices.in(partition).stream())
                            .toList()),
                    shards);
        }
        List<Leg> legs = new ArrayList<>(partitions.size());
        for (int i = 0; i < partitions.size(); i++) {
            legs.add(new Leg(shards.shardOf(RowKey.token(partitions.get(i))), slices.in(partitions.get(i))));
        }
        return legs;
    }

    private List<Leg> shardsOf(KeyRange keys) {
        List<KeyRange> ranges = List.of(keys);
        return IntStream.range(0, shards.count())
                .filter(shard -> !shards.range(shard).intersect(keys).isEmpty())
                .mapToObj(shard -> new Leg(shard, ranges))
                .toList();
    }
}
