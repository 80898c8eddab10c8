package io.manto.log;

import io.manto.core.command.Command;
import io.manto.core.command.LogPosition;
import java.util.concurrent.CompletableFuture;

/** Appends commands to the shards' logs, packing those that wait into one record. */
public interface CommandLog {
    /**
     * The command's place, once it is durable. Commands that one thread appends to a shard keep their order.
     *
     * <p>It fails with INVALID if the command is too large, with OVERLOADED if it is a client's write and too much is
     * waiting, and with WRITE_TIMEOUT if it may or may not be in the log.
     *
     * @param schemaVersion the version against which the command was checked
     */
    CompletableFuture<LogPosition> append(int shard, long schemaVersion, Command command);

    /**
     * An offset above that of every acknowledged command with this {@link io.manto.core.command.Footprint}, if all of the
     * shard's commands are appended here.
     */
    default long acknowledgedEnd(int shard, int footprint) {
        return Long.MAX_VALUE;
    }
}
