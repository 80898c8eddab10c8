package io.manto.core.service;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A storage node, as it is told which shards to have. */
public interface ShardHost {
    /** Hosts the shard, and is done once it has caught up. After a failure the shard is hosted all the same. */
    CompletableFuture<@Nullable Void> open(int shard);

    /** Gives the shard up for good, with its files. */
    CompletableFuture<@Nullable Void> release(int shard);

    List<Integer> shardsOnDisk();

    ReplicaState state(int shard);

    Progress progress(int shard);

    /** The offset of the next record that a replica will apply, and how far it is behind its log. */
    record Progress(long appliedOffset, long lagMillis) {
        public static final Progress NONE = new Progress(0, 0);
    }
}
