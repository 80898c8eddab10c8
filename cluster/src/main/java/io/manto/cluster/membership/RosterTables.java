package io.manto.cluster.membership;

import com.google.common.net.HostAndPort;
import io.manto.core.service.NodeStatus;
import io.manto.core.service.ReplicaState;
import io.manto.core.service.ReplicaStatus;
import io.manto.core.service.ShardHost;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A roster as operators see it. */
public record RosterTables(Roster roster) {
    public List<NodeStatus> nodes() {
        return roster.members().values().stream().map(this::node).toList();
    }

    /** Those that are placed, and those that a node has for any other reason. */
    public List<ReplicaStatus> replicas() {
        List<ReplicaStatus> replicas = new ArrayList<>();
        for (int shard = 0; shard < roster.placement().shards().size(); shard++) {
            Placement.Assignment assignment = roster.placement().shards().get(shard);
            for (Presence node : roster.members().values()) {
                if (assignment.includes(node.id())
                        || (node.isUp() && node.report().replicas().containsKey(shard))) {
                    replicas.add(replica(shard, node, assignment));
                }
            }
        }
        return replicas;
    }

    private NodeStatus node(Presence node) {
        Member member = node.member();
        return new NodeStatus(
                member.name(),
                member.id(),
                member.roles().stream().map(Role::toString).sorted().toList(),
                member.address().map(HostAndPort::toString).orElse(null),
                member.cqlAddress().map(HostAndPort::toString).orElse(null),
                state(node),
                node.report().schemaVersion(),
                roster.placement().shardsOn(node.id()),
                node.silentMillis());
    }

    private NodeStatus.State state(Presence node) {
        if (roster.hasRetired(node)) {
            return NodeStatus.State.RETIRED;
        } else if (!node.isUp()) {
            return NodeStatus.State.DOWN;
        }
        return node.retiring() ? NodeStatus.State.RETIRING : NodeStatus.State.UP;
    }

    private ReplicaStatus replica(int shard, Presence node, Placement.Assignment assignment) {
        Report.Replica replica = node.report()
                .replicas()
                .getOrDefault(shard, new Report.Replica(ReplicaState.ABSENT, ShardHost.Progress.NONE));
        long furthest = roster.members().values().stream()
                .map(other -> other.report().replicas().get(shard))
                .filter(Objects::nonNull)
                .mapToLong(other -> other.progress().appliedOffset())
                .max()
                .orElse(0);
        return new ReplicaStatus(
                shard,
                node.member().name(),
                node.id(),
                node.isUp()
                        ? state(replica.state().phase(), assignment.holders().contains(node.id()))
                        : ReplicaStatus.State.DOWN,
                replica.progress().appliedOffset(),
                furthest - replica.progress().appliedOffset(),
                replica.progress().lagMillis(),
                replica.state().detail());
    }

    private static ReplicaStatus.State state(ReplicaState.Phase phase, boolean holder) {
        return switch (phase) {
            case STOPPED -> ReplicaStatus.State.FAILED;
            case SERVING -> holder ? ReplicaStatus.State.SERVING : ReplicaStatus.State.LEAVING;
            case ABSENT, COPYING, REPLAYING -> ReplicaStatus.State.JOINING;
        };
    }
}
