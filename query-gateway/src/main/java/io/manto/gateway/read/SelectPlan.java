package io.manto.gateway.read;

import com.google.common.base.Suppliers;
import com.google.common.hash.HashCode;
import io.manto.core.error.ErrorCode;
import io.manto.core.read.Freshness;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Column;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.schema.Schema;
import io.manto.cql.term.Bindings;
import io.manto.cql.where.Where;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Plan;
import io.manto.gateway.engine.Result;
import io.manto.gateway.engine.VirtualTable;
import io.manto.gateway.plan.Query;
import io.manto.gateway.plan.Route;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs a SELECT, a page at a time. */
final class SelectPlan implements Plan {
    private final Selects context;
    private final Query query;
    private final List<ColumnSpec> variables;
    private final Schema schema;
    private final @Nullable VirtualTable virtual;
    private final Freshness freshness;
    private final DeliveryBarrier barrier;
    private final Supplier<HashCode> fingerprint;

    SelectPlan(
            Selects context, Query query, List<ColumnSpec> variables, Schema schema, @Nullable VirtualTable virtual) {
        this.context = context;
        this.query = query;
        this.variables = variables;
        this.schema = schema;
        this.virtual = virtual;
        this.freshness = new Freshness(schema.version(), query.select().allowStale());
        this.barrier = new DeliveryBarrier(context.backend(), freshness);
        this.fingerprint = Suppliers.memoize(() -> PagingState.fingerprint(query.select(), query.table()));
    }

    @Override
    public List<ColumnSpec> variables() {
        return variables;
    }

    @Override
    public List<Integer> partitionKeyVariables() {
        return query.where().partitionKeyVariables();
    }

    @Override
    public List<ColumnSpec> columns() {
        return query.selection().columns();
    }

    @Override
    public boolean isPageable() {
        return !query.order().sortsAtGateway();
    }

    Query query() {
        return query;
    }

    @Override
    public CompletableFuture<Result> execute(Caller caller, Options options) {
        return run(options, UnaryOperator.identity())
                .thenApply(rows -> query.selection().folds() ? warnOfAggregation(rows) : rows);
    }

    Query.Bound bind(Options options) {
        return query.bind(new Bindings(options.values(), context.environment()));
    }

    /** {@code observer} may wrap the shards, to watch the requests. */
    CompletableFuture<Result.Rows> run(Options options, UnaryOperator<Shards> observer) {
        if (virtual != null) {
            return virtual.rows(schema)
                    .thenCompose(rows -> run(options, observer.apply(new VirtualShard(query.table(), rows))));
        }
        return run(options, observer.apply(context.storage()));
    }

    private CompletableFuture<Result.Rows> run(Options options, Shards shards) {
        if (options.pageSize() > 0 && !isPageable()) {
            throw ErrorCode.INVALID.exception(
                    "Cannot page queries with both ORDER BY and a IN restriction on the partition key; you must "
                            + "either remove the ORDER BY or the IN and sort client side, or disable paging for this query");
        }
        Query.Bound bound = bind(options);
        byte[] resume = options.pagingState();
        PagingState state =
                resume == null ? PagingState.START : PagingState.decode(resume, fingerprint.get(), options.values());
        Route route = resume == null ? firstRoute(bound) : query.route(bound, state.global());
        if (route == null) {
            throw ErrorCode.INVALID.exception("The index that gave the earlier pages of this query has been dropped");
        }
        Page page = new Page(query, bound, options.pageSize(), state);
        Pager pager = new Pager(
                shards,
                source(shards, bound, route, state.position(), page),
                page,
                context.backend().scheduler());
        CompletableFuture<?> delivered = barrier.await(query.table(), route);
        CompletableFuture<?> filled =
                Futures.succeeded(delivered) ? pager.fill() : delivered.thenCompose(unused -> pager.fill());
        return filled.thenApply(unused -> result(pager.source(), page, options));
    }

    private Route firstRoute(Query.Bound bound) {
        Route route = query.route(bound);
        if (!query.table().indexes().isEmpty()) {
            context.statistics().countUses(route, query.order());
        }
        return route;
    }

    private RowSource source(Shards shards, Query.Bound bound, Route route, RowSource.Position position, Page page) {
        Requests requests = new Requests(
                shards,
                freshness,
                query,
                bound.filter(),
                query.shape(bound),
                virtual == null ? query.pushedDown(route) : List.of());
        if (route instanceof Route.Global global) {
            return new GlobalLookup(requests, context.backend().shards(), global, position, page.wanted());
        }
        return query.order().index() == null
                ? new Concatenation(requests, (Route.Direct) route, position)
                : new OrderedMerge(requests, (Route.Direct) route, position);
    }

    private Result.Rows result(RowSource source, Page page, Options options) {
        List<byte[] @Nullable []> rows = page.finish();
        byte[] next = source.isExhausted() || page.reachedLimit()
                ? null
                : page.stateAt(source instanceof GlobalLookup, source.position())
                        .encode(fingerprint.get(), options.values());
        return new Result.Rows(columns(), rows, next);
    }

    private Result warnOfAggregation(Result result) {
        Where where = query.where();
        if (!where.restricts(Column.Kind.PARTITION_KEY) && !where.restrictsToken()) {
            return new Result.Warned(result, List.of("Aggregation query used without partition key"));
        }
        return where.hasPartitionIn()
                ? new Result.Warned(
                        result, List.of("Aggregation query used on multiple partition keys (IN restriction)"))
                : result;
    }
}
