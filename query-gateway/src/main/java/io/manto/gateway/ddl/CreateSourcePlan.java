package io.manto.gateway.ddl;

import io.manto.core.error.MantoException;
import io.manto.core.schema.Source;
import io.manto.cql.syntax.SchemaStatement;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Plan;
import io.manto.gateway.engine.Result;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** CREATE SOURCE returns once its topics exist, so that a producer may start at once. If Kafka refuses, it warns. */
public record CreateSourcePlan(
        SchemaStatement.CreateSource statement, @Nullable String keyspace, SchemaWriter writer, Backend backend)
        implements Plan {
    @Override
    public CompletableFuture<Result> execute(Caller caller, Options options) {
        return new DdlPlan(statement, keyspace, writer).execute(caller, options).thenCompose(this::createTopics);
    }

    private CompletableFuture<Result> createTopics(Result result) {
        String owner =
                (statement.name().keyspace() != null ? statement.name() : statement.table()).keyspaceOr(keyspace);
        Source source =
                backend.catalog().current().findSource(owner, statement.name().name());
        if (source == null) {
            return CompletableFuture.completedFuture(result);
        }
        return backend.services()
                .sources()
                .createTopics(source)
                .handle((unused, failure) -> failure == null ? result : warned(result, MantoException.from(failure)));
    }

    private static Result warned(Result result, MantoException failure) {
        return new Result.Warned(
                result, List.of("The source was created, and waits for its topics. " + failure.getMessage()));
    }
}
