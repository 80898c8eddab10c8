package io.manto.gateway.write;

import static io.manto.core.command.Outcome.APPLIED;

import io.manto.core.command.Command;
import io.manto.core.command.Condition;
import io.manto.core.command.Footprint;
import io.manto.core.command.LogPosition;
import io.manto.core.command.Mutation;
import io.manto.core.command.Outcome;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.key.ShardMap;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Schema;
import io.manto.core.service.DeliveryService;
import io.manto.core.service.StorageService;
import io.manto.gateway.engine.Backend;
import io.manto.log.CommandLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Appends a statement's or batch's mutations to the logs of their shards. */
final class Writer {

    private final ShardMap shards;
    private final CommandLog log;
    private final StorageService storage;
    private final DeliveryService batches;

    Writer(Backend backend) {
        shards = backend.shards();
        log = backend.log();
        storage = backend.services().storage();
        batches = backend.services().batches();
    }

    /** Conditions imply one partition. Unless {@code atomic}, each shard's part stands or falls alone. */
    CompletableFuture<Outcome> write(
            Schema schema, List<Mutation> mutations, List<Condition> conditions, boolean atomic) {
        if (mutations.isEmpty() && conditions.isEmpty()) {
            return CompletableFuture.completedFuture(APPLIED);
        }
        int shard = shards.shardOf(
                conditions.isEmpty()
                        ? mutations.get(0).token()
                        : conditions.get(0).key().token());
        if (allIn(shard, mutations)) {
            Command.Write write = new Command.Write(mutations, conditions, List.of());
            CompletableFuture<?> room = storage.awaitCapacity(shard);
            return Futures.succeeded(room)
                    ? append(shard, schema, write)
                    : room.thenCompose(unused -> append(shard, schema, write));
        }
        Map<Integer, List<Mutation>> parts = Mutation.byShard(mutations, shards);
        return Futures.allDone(
                        parts.keySet().stream().map(storage::awaitCapacity).toList())
                .thenCompose(unused -> Rehearsal.check(storage, schema, parts))
                .thenCompose(unused -> atomic ? throughOneShard(shard, schema, parts) : toEachShard(schema, parts));
    }

    private boolean allIn(int shard, List<Mutation> mutations) {
        for (int i = 0; i < mutations.size(); i++) {
            if (shards.shardOf(mutations.get(i).token()) != shard) {
                return false;
            }
        }
        return true;
    }

    private CompletableFuture<Outcome> append(int shard, Schema schema, Command.Write write) {
        CompletableFuture<LogPosition> appended = log.append(shard, schema.version(), write);
        return write.hasOutcome()
                ? appended.thenCompose(position -> storage.outcome(shard, position))
                : appended.thenApply(position -> APPLIED);
    }

    /** Once the batch is in one log, that shard's outbox takes it to the others, whatever happens to this gateway. */
    private CompletableFuture<Outcome> throughOneShard(int home, Schema schema, Map<Integer, List<Mutation>> parts) {
        List<Mutation> own = new ArrayList<>();
        List<Mutation> forwarded = new ArrayList<>();
        parts.forEach((shard, part) -> (shard == home ? own : forwarded).addAll(part));
        return append(home, schema, new Command.Write(own, List.of(), forwarded))
                .thenCompose(outcome -> uncertainIfFailed(
                                batches.awaitDelivered(home, 0, Footprint.EVERYTHING, schema.version()))
                        .thenApply(unused -> outcome));
    }

    private CompletableFuture<Outcome> toEachShard(Schema schema, Map<Integer, List<Mutation>> parts) {
        List<CompletableFuture<Outcome>> outcomes = new ArrayList<>();
        parts.forEach((shard, part) -> outcomes.add(append(shard, schema, Command.Write.of(part))));
        return uncertainIfFailed(Futures.all(outcomes))
                .thenApply(all -> all.stream()
                        .filter(Outcome.Refused.class::isInstance)
                        .findFirst()
                        .orElse(APPLIED));
    }

    /** Part of the write may be in a log, so no failure may tell the client that sending it again is safe. */
    private static <T extends @Nullable Object> CompletableFuture<T> uncertainIfFailed(CompletableFuture<T> step) {
        return step.exceptionally(failure -> {
            throw ErrorCode.WRITE_TIMEOUT.exception(
                    "The write may or may not take effect: %s",
                    MantoException.from(failure).getMessage());
        });
    }
}
