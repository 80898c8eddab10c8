package io.manto.cluster.membership;

import io.manto.core.service.ReplicaState;
import io.manto.core.service.ShardHost;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * How a member is doing.
 *
 * @param schemaVersion the latest that it has read
 * @param replicas by shard, those that it hosts
 */
public record Report(long schemaVersion, Map<Integer, Replica> replicas) {
    public record Replica(ReplicaState state, ShardHost.Progress progress) {}

    public static Report of(long schemaVersion, ShardHost host, int shards) {
        Map<Integer, Replica> replicas = new TreeMap<>();
        for (int shard = 0; shard < shards; shard++) {
            ReplicaState state = host.state(shard);
            if (state.phase() != ReplicaState.Phase.ABSENT) {
                replicas.put(shard, new Replica(state, host.progress(shard)));
            }
        }
        return new Report(schemaVersion, replicas);
    }

    Optional<String> whyStopped(int shard) {
        return Optional.ofNullable(replicas.get(shard))
                .map(Replica::state)
                .filter(state -> state.phase() == ReplicaState.Phase.STOPPED)
                .map(ReplicaState::detail);
    }

    public ReplicaState.Phase phase(int shard) {
        Replica replica = replicas.get(shard);
        return replica == null ? ReplicaState.Phase.ABSENT : replica.state().phase();
    }
}
