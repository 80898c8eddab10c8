package io.manto.gateway.ddl;

import io.manto.cql.ddl.Ddl;
import io.manto.cql.ddl.DdlResult;
import io.manto.cql.syntax.SchemaStatement;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Plan;
import io.manto.gateway.engine.Result;
import io.manto.gateway.engine.Result.SchemaChanged;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A statement that changes the schema. It is checked when it runs, against the schema that it would change. */
public record DdlPlan(SchemaStatement statement, @Nullable String keyspace, SchemaWriter writer) implements Plan {
    @Override
    public CompletableFuture<Result> execute(Caller caller, Options options) {
        return writer.change(schema -> {
            DdlResult applied = Ddl.apply(statement, keyspace, schema);
            Result result = resultOf(applied.event());
            return new SchemaWriter.Proposal(
                    applied.schema(),
                    applied.warnings().isEmpty() ? result : new Result.Warned(result, applied.warnings()));
        });
    }

    private static Result resultOf(DdlResult.@Nullable Event event) {
        return event == null
                ? Result.DONE
                : new SchemaChanged(event.change(), event.target(), event.keyspace(), event.name());
    }
}
