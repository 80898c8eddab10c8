package io.manto.log;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.manto.core.command.Command;
import io.manto.core.command.Footprint;
import io.manto.core.command.LogPosition;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;

/** The command log over any {@link Logs}. It has no thread: see {@link ShardPacker}. */
public final class PackingCommandLog implements CommandLog {
    /** For all shards together: many times the writes that are ever waiting to be applied. */
    private static final int FOOTPRINT_SLOTS = 1 << 16;

    private final ShardPacker[] packers;

    /** @param clockMicros stamps each record, from any thread */
    public PackingCommandLog(Logs logs, LongSupplier clockMicros) {
        packers = new ShardPacker[logs.shardMap().count()];
        int slots = Integer.highestOneBit(Math.max(1, FOOTPRINT_SLOTS / packers.length));
        Arrays.setAll(packers, shard -> new ShardPacker(logs.shard(shard), clockMicros, slots));
    }

    @Override
    public CompletableFuture<LogPosition> append(int shard, long schemaVersion, Command command) {
        byte[] encoded = CommandBatch.encode(command);
        if (encoded.length > Limits.COMMAND_BYTES) {
            return failedFuture(ErrorCode.INVALID.exception(
                    "Mutation of %d bytes is too large for the maximum size of %d",
                    encoded.length, Limits.COMMAND_BYTES));
        }
        return packers[shard].append(command, encoded, schemaVersion);
    }

    @Override
    public long acknowledgedEnd(int shard, int footprint) {
        return footprint == Footprint.EVERYTHING
                ? Long.MAX_VALUE
                : packers[shard].recentWrites().end(footprint);
    }
}
