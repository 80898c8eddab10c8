package io.manto.gateway.plan;

import io.manto.core.aggregate.AggregateCall;
import io.manto.core.key.ShardMap;
import io.manto.core.predicate.Folding;
import io.manto.core.predicate.Predicate;
import io.manto.core.read.ReadRequest;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.cql.select.Selection;
import io.manto.cql.syntax.Select;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.TermCompiler;
import io.manto.cql.where.Restriction;
import io.manto.cql.where.Where;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A SELECT, with everything checked and decided that does not depend on its values. */
public final class Query {
    /** As in Cassandra, these are small enough to be filtered without being told to. */
    private static final Set<String> FILTERED_FREELY = Set.of("system_views", "system_virtual_schema");

    private final Select select;
    private final Table table;
    private final Where where;
    private final Selection selection;
    private final UsableIndexes indexes;
    private final Function<Restriction.OnColumn, Folding> foldings;
    private final Restriction filter;
    private final RowOrder order;
    private final RowLimit limit;
    private final RowLimit perPartitionLimit;
    private final Router router;
    private final boolean checksPatterns;
    private final boolean staticRows;
    private final @Nullable BitSet columnIds;

    public Query(Select select, Table table, TermCompiler terms, ShardMap shards, Statistics statistics) {
        this.select = select;
        this.table = table;
        where = Where.compile(table, select.where(), terms);
        selection = Selection.compile(select, table, terms, where.equalColumns());
        indexes = new UsableIndexes(table, where);
        foldings = indexes::folding;
        filter = new Restriction.And(where.rest());
        boolean mayFilter = select.allowFiltering() || FILTERED_FREELY.contains(table.keyspace());
        if (!mayFilter) {
            FilteringRule.check(table, where, indexes);
        }
        checksPatterns = !mayFilter && filter.leaves().stream().anyMatch(Restriction.Like.class::isInstance);
        order = RowOrder.of(select.orderBy(), table, where, indexes);
        SelectRules.check(select, table, where, selection, order);
        limit = RowLimit.compile(select.limit(), "[limit]", terms);
        perPartitionLimit = RowLimit.compile(select.perPartitionLimit(), "[per_partition_limit]", terms);
        router = new Router(table, where, indexes, order, shards, statistics);
        staticRows = where.all().stream()
                .flatMap(restriction -> restriction.columns().stream())
                .allMatch(SelectRules::isOfPartition);
        columnIds = selection.inputs().containsAll(table.columns()) ? null : idsOf(selection.inputs());
    }

    /**
     * A query with its values.
     *
     * @param perPartitionLimit counts groups if the query has them, and is 1 for DISTINCT
     */
    public record Bound(Bindings bindings, Predicate filter, int limit, int perPartitionLimit) {}

    public Bound bind(Bindings bindings) {
        Predicate predicate = filter.bind(bindings, foldings);
        if (checksPatterns) {
            FilteringRule.checkPatterns(table, predicate, indexes);
        }
        int rows = limit.bind(bindings);
        int perPartition = select.distinct() ? 1 : perPartitionLimit.bind(bindings);
        // Any one partition may hold all the first rows, so the limit applies to each and then to the sorted whole.
        boolean limitsEach = order.sortsAtGateway() && (selection.isGrouped() || !selection.folds());
        return new Bound(bindings, predicate, rows, limitsEach ? Math.min(rows, perPartition) : perPartition);
    }

    public Route route(Bound bound) {
        return router.choose(bound.filter(), bound.bindings());
    }

    /** The kind of route that an earlier page took, whatever the statistics say now. Null if it is no longer there. */
    public @Nullable Route route(Bound bound, boolean global) {
        return global
                ? router.lookup(bound.filter(), bound.bindings())
                : router.direct(bound.filter(), bound.bindings());
    }

    public ReadRequest.Shape shape(Bound bound) {
        Index index = order.index();
        return new ReadRequest.Shape(
                index == null ? ReadRequest.Shape.KEY_ORDER : index.storageId(),
                order.reversed(),
                staticRows,
                selection.isGrouped() && !select.distinct() ? Integer.MAX_VALUE : bound.perPartitionLimit());
    }

    /** The aggregates that the shards can compute on this route. */
    public List<AggregateCall> pushedDown(Route route) {
        return selection.folds() && route instanceof Route.Direct && order.index() == null
                ? selection.pushedDown()
                : List.of();
    }

    public Select select() {
        return select;
    }

    public Table table() {
        return table;
    }

    public Where where() {
        return where;
    }

    public Selection selection() {
        return selection;
    }

    public RowOrder order() {
        return order;
    }

    /** Of the columns that the result is made from, or null for all. */
    public @Nullable BitSet columnIds() {
        return columnIds;
    }

    UsableIndexes indexes() {
        return indexes;
    }

    private static BitSet idsOf(List<Column> columns) {
        BitSet ids = new BitSet();
        columns.forEach(column -> ids.set(column.id()));
        return ids;
    }
}
