package io.manto.core.service;

import java.util.UUID;

/**
 * One replica of a shard as its node last reported it, for an operator.
 *
 * @param lagRecords behind the replica that has reported the highest offset
 */
public record ReplicaStatus(
        int shard,
        String node,
        UUID nodeId,
        State state,
        long appliedOffset,
        long lagRecords,
        long lagMillis,
        String detail) {
    public enum State {
        SERVING,
        JOINING,
        LEAVING,
        FAILED,
        DOWN
    }
}
