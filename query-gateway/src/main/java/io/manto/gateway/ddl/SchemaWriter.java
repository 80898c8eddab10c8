package io.manto.gateway.ddl;

import io.manto.core.command.Command;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Schema;
import io.manto.core.schema.SchemaChange;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.engine.Result;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes changes to the schema, one at a time for this gateway. Against other gateways, the schema log decides. */
public final class SchemaWriter {
    private final Backend backend;
    private final AtomicReference<CompletableFuture<?>> latest = new AtomicReference<>(Futures.done());

    /** What a statement makes of a schema. {@code schema} is the one it was given if there is nothing to change. */
    public record Proposal(Schema schema, Result result) {}

    public SchemaWriter(Backend backend) {
        this.backend = backend;
    }

    /** Done when the change is in every shard's log, and no gateway can serve without it. {@code statement} runs again if another change comes first. */
    public CompletableFuture<Result> change(Function<Schema, Proposal> statement) {
        CompletableFuture<@Nullable Void> turn = new CompletableFuture<>();
        return latest.getAndSet(turn)
                .thenComposeAsync(unused -> propose(statement), backend.scheduler())
                .whenComplete((proposal, failure) -> turn.complete(null))
                .thenCompose(proposal -> announce(proposal.schema().version()).thenApply(unused -> proposal.result()));
    }

    private CompletableFuture<Proposal> propose(Function<Schema, Proposal> statement) {
        return backend.catalog().refresh().thenCompose(before -> {
            Proposal proposal = statement.apply(before);
            if (proposal.schema().version() == before.version()) {
                return CompletableFuture.completedFuture(proposal);
            }
            return backend.catalog()
                    .propose(SchemaChange.between(before, proposal.schema()))
                    .thenCompose(won -> won ? CompletableFuture.completedFuture(proposal) : propose(statement));
        });
    }

    /** Also after a statement that changed nothing: it may be the retry of one that got no further than the schema log. */
    private CompletableFuture<@Nullable Void> announce(long version) {
        CompletableFuture<?> shards =
                Futures.allDone(IntStream.range(0, backend.shards().count())
                        .mapToObj(shard -> backend.log().append(shard, version, new Command.Tick()))
                        .toList());
        return Futures.allDone(List.of(shards, backend.lease().awaitEveryGateway(version)))
                .exceptionally(failure -> {
                    throw ErrorCode.WRITE_TIMEOUT.exception(
                            "The change is made, but may not have reached every node: run the statement again. %s",
                            MantoException.from(failure).getMessage());
                });
    }
}
