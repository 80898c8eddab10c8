package io.manto.gateway.write;

import io.manto.core.command.Outcome;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.schema.Schema;
import io.manto.cql.function.Environment;
import io.manto.cql.syntax.ParsedStatement;
import io.manto.cql.syntax.Statement;
import io.manto.cql.term.Bindings;
import io.manto.cql.write.BoundWrite;
import io.manto.cql.write.ConditionReport;
import io.manto.cql.write.PreparedWrite;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Plan;
import io.manto.gateway.engine.Planner;
import io.manto.gateway.engine.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Plans INSERT, UPDATE, DELETE and BATCH. */
public final class Writes {
    private final Writer writer;
    private final Environment environment;

    public Writes(Backend backend, Environment environment) {
        this.writer = new Writer(backend);
        this.environment = environment;
    }

    public Plan plan(ParsedStatement statement, @Nullable String keyspace, Schema schema) {
        return new WritePlan(PreparedWrite.compile(schema, keyspace, statement), schema);
    }

    public CompletableFuture<Result> executeBatch(
            Engine.BatchKind kind, List<Planner.BoundPlan> items, Options options) {
        List<PreparedWrite> statements = new ArrayList<>(items.size());
        List<Bindings> bindings = new ArrayList<>(items.size());
        Schema newest = Schema.EMPTY;
        for (Planner.BoundPlan item : items) {
            if (!(item.plan() instanceof WritePlan plan)) {
                throw ErrorCode.INVALID.exception(
                        "Invalid statement in batch: only UPDATE, INSERT and DELETE statements are allowed.");
            }
            statements.add(plan.write);
            bindings.add(new Bindings(item.values(), environment));
            newest = plan.schema.version() > newest.version() ? plan.schema : newest;
        }
        return execute(
                PreparedWrite.bindBatch(
                        Statement.Batch.Kind.valueOf(kind.name()), statements, bindings, options.timestamp()),
                newest);
    }

    private CompletableFuture<Result> execute(BoundWrite write, Schema schema) {
        return writer.write(schema, write.mutations(), write.conditions(), write.logged())
                .thenApply(outcome -> resultOf(outcome, write.report()));
    }

    private static Result resultOf(Outcome outcome, @Nullable ConditionReport report) {
        if (outcome instanceof Outcome.Refused refused) {
            throw new MantoException(ErrorCode.INVALID, refused.reason());
        }
        if (report == null) {
            return Result.DONE;
        }
        ConditionReport.Answer answer = report.answer(outcome);
        return new Result.Rows(answer.columns(), answer.rows(), null);
    }

    private final class WritePlan implements Plan {
        private final PreparedWrite write;
        private final Schema schema;

        WritePlan(PreparedWrite write, Schema schema) {
            this.write = write;
            this.schema = schema;
        }

        @Override
        public List<ColumnSpec> variables() {
            return write.variables();
        }

        @Override
        public List<Integer> partitionKeyVariables() {
            return write.partitionKeyVariables();
        }

        @Override
        public CompletableFuture<Result> execute(Caller caller, Options options) {
            return Writes.this.execute(
                    write.bind(new Bindings(options.values(), environment), options.timestamp()), schema);
        }
    }
}
