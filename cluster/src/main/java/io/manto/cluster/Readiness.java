package io.manto.cluster;

import io.manto.cluster.membership.Member;
import io.manto.cluster.membership.Placement;
import io.manto.cluster.membership.Report;
import io.manto.cluster.membership.Role;
import io.manto.cluster.membership.Roster;
import io.manto.cluster.placement.Planner;
import io.manto.core.service.ReplicaState;
import java.util.ArrayList;
import java.util.List;

/**
 * When a member is ready for work. Once it has been, only its own faults count: if one lost shard or one outage of Kafka
 * took every gateway out of a load balancer, nothing could be read at all.
 */
final class Readiness {
    private final Member self;
    private volatile boolean started;

    Readiness(Member self) {
        this.self = self;
    }

    List<String> troubles(Roster roster, Report own) {
        List<String> troubles = new ArrayList<>(stoppedReplicas(own));
        if (!started) {
            troubles.addAll(waitingFor(roster));
            started = troubles.isEmpty();
        }
        return troubles;
    }

    static String stopped(int shard) {
        return "Shard " + shard + " has stopped";
    }

    private static List<String> stoppedReplicas(Report report) {
        return report.replicas().entrySet().stream()
                .filter(replica -> replica.getValue().state().phase() == ReplicaState.Phase.STOPPED)
                .map(replica -> stopped(replica.getKey()))
                .toList();
    }

    private List<String> waitingFor(Roster roster) {
        List<String> awaited = new ArrayList<>();
        List<Placement.Assignment> placed =
                Planner.next(roster).orElse(roster.placement()).shards();
        for (int shard = 0; shard < placed.size(); shard++) {
            if (placed.get(shard).holders().contains(self.id()) && !roster.isServedBy(shard, self.id())) {
                awaited.add("Shard " + shard + " has yet to catch up");
            } else if (self.roles().contains(Role.GATEWAY) && !roster.isServed(shard)) {
                awaited.add("No storage node serves shard " + shard);
            }
        }
        return awaited;
    }
}
