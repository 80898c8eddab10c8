package io.manto.cluster.membership;

import java.util.Collections;
import java.util.List;
import java.util.UUID;

/** The storage nodes of each shard. Of several placements with one epoch, the first in the log counts. */
public record Placement(long epoch, List<Assignment> shards) {
    /** The nodes that are to have a shard, and those that keep it only until all of these have caught up. */
    public record Assignment(List<UUID> holders, List<UUID> leaving) {
        public boolean includes(UUID node) {
            return holders.contains(node) || leaving.contains(node);
        }
    }

    public static Placement empty(int shards) {
        return new Placement(0, Collections.nCopies(shards, new Assignment(List.of(), List.of())));
    }

    public int shardsOn(UUID node) {
        return (int) shards.stream().filter(shard -> shard.includes(node)).count();
    }
}
