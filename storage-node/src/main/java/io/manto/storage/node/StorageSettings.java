package io.manto.storage.node;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.file.Path;

/**
 * How a storage node runs.
 *
 * @param directory holds a directory for each shard
 * @param bufferBytes the size of each shard's write buffer
 * @param trimLog whether to trim the log below what is on disk here, as long as this process is its only writer. Only for
 *     a node that is the only replica.
 * @param buildStepRows the rows in one step of a build; the same on every replica
 */
public record StorageSettings(Path directory, int bufferBytes, boolean fsync, boolean trimLog, int buildStepRows) {
    public static final int DEFAULT_BUILD_STEP_ROWS = 1024;

    public StorageSettings {
        checkArgument(buildStepRows > 0, "A build step must cover at least one row");
    }

    public StorageSettings(Path directory, int bufferBytes, boolean fsync, boolean trimLog) {
        this(directory, bufferBytes, fsync, trimLog, DEFAULT_BUILD_STEP_ROWS);
    }

    public Path shardDirectory(int shard) {
        return directory.resolve("shard-" + shard);
    }
}
