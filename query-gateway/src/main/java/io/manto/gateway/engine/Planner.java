package io.manto.gateway.engine;

import io.manto.core.schema.Schema;
import io.manto.cql.syntax.Name;
import io.manto.cql.syntax.ParsedStatement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Checks a statement against a schema, and decides how it runs. */
public interface Planner {
    /** Unqualified names belong to {@code keyspace}. It throws if the statement is bad. */
    Plan plan(ParsedStatement statement, @Nullable String keyspace, Schema schema);

    /** Runs writes that this planner has planned as one batch. */
    CompletableFuture<Result> executeBatch(
            Caller caller, Engine.BatchKind kind, List<BoundPlan> writes, Options options);

    /** Throws what any write to the table would for who the caller is. */
    void permitWrites(Caller caller, Name table, Schema schema);

    record BoundPlan(Plan plan, List<byte @Nullable []> values) {}
}
