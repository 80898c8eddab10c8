package io.manto.core.service;

/** What a storage node is doing with a shard. The detail is for a person, and is empty when all is well. */
public record ReplicaState(Phase phase, String detail) {
    public static final ReplicaState ABSENT = new ReplicaState(Phase.ABSENT, "");
    public static final ReplicaState REPLAYING = new ReplicaState(Phase.REPLAYING, "");
    public static final ReplicaState SERVING = new ReplicaState(Phase.SERVING, "");

    public enum Phase {
        ABSENT,
        /** It is getting a snapshot from a peer. */
        COPYING,
        /** It has yet to catch up with the log. */
        REPLAYING,
        SERVING,
        STOPPED
    }
}
