package io.manto.cluster.placement;

import io.manto.cluster.membership.Membership;
import io.manto.cluster.membership.Notice;
import io.manto.cluster.membership.Presence;
import io.manto.cluster.membership.Role;
import io.manto.cluster.membership.Roster;
import io.manto.core.error.ErrorCode;
import java.util.List;
import java.util.UUID;
import java.util.function.IntConsumer;

/** An operator's request that a storage node give up its shards. Its methods block, on the caller's thread. */
public record Retirement(UUID node, Membership membership) {
    /** Fails with INVALID unless exactly one storage node has this name or id. */
    public static Retirement of(String nameOrId, Membership membership) {
        List<Presence> storage = membership.refresh().join().members().values().stream()
                .filter(node -> node.has(Role.STORAGE))
                .toList();
        List<UUID> named = storage.stream()
                .filter(node -> node.member().name().equals(nameOrId)
                        || node.id().toString().equals(nameOrId))
                .map(Presence::id)
                .toList();
        if (named.isEmpty()) {
            throw ErrorCode.INVALID.exception(
                    "No storage node is called %s. The cluster has %s",
                    nameOrId,
                    storage.stream().map(node -> node.member().name()).sorted().toList());
        } else if (named.size() > 1) {
            throw ErrorCode.INVALID.exception("Several nodes are called %s. Give one of the ids %s", nameOrId, named);
        }
        return new Retirement(named.get(0), membership);
    }

    /** Returns once the node has no shards, and tells of their number as it falls. */
    public void run(IntConsumer progress) {
        requireSuccessors(membership.roster());
        Roster roster = membership.post(new Notice.Retirement(node, true)).join();
        while (!isOver(roster)) {
            int left = roster.placement().shardsOn(node);
            progress.accept(left);
            roster = membership
                    .when(later -> isOver(later) || later.placement().shardsOn(node) != left)
                    .join();
        }
    }

    public void cancel() {
        membership.post(new Notice.Retirement(node, false)).join();
    }

    private boolean isOver(Roster roster) {
        Presence presence = roster.members().get(node);
        if (presence != null && !presence.retiring()) {
            throw ErrorCode.INVALID.exception("The retirement was cancelled");
        }
        return presence == null || roster.hasRetired(presence);
    }

    private void requireSuccessors(Roster roster) {
        long others = roster.up(Role.STORAGE).stream()
                .filter(other -> !other.retiring() && !other.id().equals(node))
                .count();
        int replicas = roster.policy().replicas();
        if (others < replicas && roster.placement().shardsOn(node) > 0) {
            throw ErrorCode.INVALID.exception(
                    "Each shard needs %d storage nodes, and %d would be left. Add a node first, or lower --replicas",
                    replicas, others);
        }
    }
}
