package io.manto.log;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.manto.core.command.Command;
import io.manto.core.command.LogPosition;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;

/** The command log over any {@link Logs}. It has no thread: see {@link ShardPacker}. */
public final class PackingCommandLog implements CommandLog {
    private final ShardPacker[] packers;

    /** @param clockMicros stamps each record, from any thread */
    public PackingCommandLog(Logs logs, LongSupplier clockMicros) {
        packers = new ShardPacker[logs.shardMap().count()];
        Arrays.setAll(packers, shard -> new ShardPacker(logs.shard(shard), clockMicros));
    }

    @Override
    public CompletableFuture<LogPosition> append(int shard, long schemaVersion, Command command) {
        byte[] encoded = CommandBatch.encode(command);
        if (encoded.length > Limits.COMMAND_BYTES) {
            return failedFuture(ErrorCode.INVALID.exception(
                    "Mutation of %d bytes is too large for the maximum size of %d",
                    encoded.length, Limits.COMMAND_BYTES));
        }
        // The other commands are what drains a backlog, and their senders keep few of them outstanding.
        boolean mayBeShed = command instanceof Command.Write;
        return packers[shard].append(encoded, schemaVersion, mayBeShed);
    }
}
