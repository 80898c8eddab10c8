package io.manto.gateway.read;

import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.core.schema.ColumnSpec;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Plan;
import io.manto.gateway.engine.Result;
import io.manto.gateway.plan.Explanation;
import io.manto.gateway.plan.Query;
import io.manto.gateway.plan.Step;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** EXPLAIN. With ANALYZE it also runs the query to its end, a page at a time as a client would, and drops the rows. */
record ExplainPlan(SelectPlan select, boolean analyze, Selects context) implements Plan {
    @Override
    public List<ColumnSpec> variables() {
        return select.variables();
    }

    @Override
    public List<ColumnSpec> columns() {
        return Step.COLUMNS;
    }

    @Override
    public CompletableFuture<Result> execute(Caller caller, Options options) {
        Query query = select.query();
        Query.Bound bound = select.bind(options);
        return Futures.allDone(query.table().indexes().stream()
                        .map(context.statistics()::refresh)
                        .toList())
                .thenCompose(unused -> {
                    Explanation explanation =
                            new Explanation(query, bound, context.backend().shards(), context.statistics());
                    return (analyze ? analyze(explanation, options) : Futures.done())
                            .thenApply(measured -> new Result.Rows(
                                    Step.COLUMNS, explanation.root().toRows(), null));
                });
    }

    private CompletableFuture<?> analyze(Explanation explanation, Options options) {
        Scheduler scheduler = context.backend().scheduler();
        Trace trace = new Trace(scheduler);
        int pageSize = select.isPageable() ? Options.DEFAULT_PAGE_SIZE : 0;
        AtomicReference<byte @Nullable []> state = new AtomicReference<>();
        AtomicLong returned = new AtomicLong();
        long startMicros = scheduler.nowMicros();
        return Futures.repeat(() -> select.run(
                                new Options(options.values(), pageSize, state.get(), options.timestamp(), null),
                                trace::observe)
                        .thenApplyAsync(
                                page -> {
                                    returned.addAndGet(page.rows().size());
                                    state.set(page.pagingState());
                                    return page.pagingState() != null;
                                },
                                scheduler))
                .thenRun(() -> explanation
                        .root()
                        .measure(new Step.Cost(
                                trace.addTo(explanation.access()).entries(),
                                returned.get(),
                                scheduler.nowMicros() - startMicros)));
    }
}
