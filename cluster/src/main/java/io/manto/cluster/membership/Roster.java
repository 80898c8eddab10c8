package io.manto.cluster.membership;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;

/**
 * The cluster, as of some record of the membership log. Its only clock is that of the log, which stands still while Kafka
 * is down: so no member is given up for an outage that was not its own.
 *
 * @param members in the order of their ids
 * @param schemaVersion the highest that any member has reported
 */
public record Roster(Map<UUID, Presence> members, Placement placement, long schemaVersion) {
    /** A member that has no shards is forgotten after this long. */
    static final long FORGET_MILLIS = 60_000;
    /** Or after this long if another has taken its name. Any schema lease of its own has run out by then. */
    private static final long FORGET_REPLACED_MILLIS = 10_000;

    public static Roster empty(int shards) {
        return new Roster(Map.of(), Placement.empty(shards), 0);
    }

    /** A process that has every role and every shard, and no log of members. */
    public static Roster alone(Member member, Report report, int shards) {
        Placement.Assignment own = new Placement.Assignment(List.of(member.id()), List.of());
        return new Roster(
                Map.of(member.id(), Presence.unheard(member, report)),
                new Placement(0, Collections.nCopies(shards, own)),
                report.schemaVersion());
    }

    public List<Presence> up(Role role) {
        return members.values().stream()
                .filter(presence -> presence.isUp() && presence.has(role))
                .toList();
    }

    public boolean isServedBy(int shard, UUID node) {
        Presence presence = members.get(node);
        return presence != null && presence.isUp() && presence.reportsServing(shard);
    }

    public boolean isServed(int shard) {
        return members.keySet().stream().anyMatch(node -> isServedBy(shard, node));
    }

    /** What one of the shard's holders says, if all of them are up and their replicas have stopped. */
    public Optional<String> whyAllHaveStopped(int shard) {
        List<UUID> holders = placement.shards().get(shard).holders();
        List<String> reasons = holders.stream()
                .map(members::get)
                .filter(node -> node != null && node.isUp())
                .flatMap(node -> node.report().whyStopped(shard).stream())
                .toList();
        return reasons.size() == holders.size() ? reasons.stream().findFirst() : Optional.empty();
    }

    /** Whether the node was asked to retire, and now has nothing that the cluster needs. */
    public boolean hasRetired(Presence node) {
        return node.retiring()
                && placement.shardsOn(node.id()) == 0
                && (!node.isUp() || node.report().replicas().isEmpty());
    }

    /** Where the storage nodes disagree, as they do while a setting is rolled out, the more cautious value holds. */
    public Member.Policy policy() {
        return members.values().stream()
                .filter(node -> node.has(Role.STORAGE) && (node.isUp() || placement.shardsOn(node.id()) > 0))
                .map(node -> node.member().policy())
                .reduce(
                        new Member.Policy(1, 0),
                        (first, second) -> new Member.Policy(
                                Math.max(first.replicas(), second.replicas()),
                                Math.max(first.replaceAfterMillis(), second.replaceAfterMillis())));
    }

    /** Whether the shard is where it should be, so that no other copy of it is needed. */
    public boolean isSettled(int shard) {
        List<UUID> holders = placement.shards().get(shard).holders();
        return !holders.isEmpty() && holders.stream().allMatch(node -> isServedBy(shard, node));
    }

    /** Whether the member has sent a heartbeat since the earlier roster. */
    public boolean hasHeardSince(Roster earlier, UUID member) {
        Presence then = earlier.members.get(member);
        Presence now = members.get(member);
        return now != null && (then == null || now.beats() > then.beats());
    }

    /** The roster after one more record, which came {@code elapsedMillis} after the one before. */
    public Roster after(long elapsedMillis, Notice notice) {
        Map<UUID, Presence> next = new TreeMap<>();
        members.forEach((id, presence) -> {
            if (!isToBeForgotten(presence)) {
                next.put(id, presence.after(elapsedMillis));
            }
        });
        if (notice instanceof Notice.Heartbeat beat) {
            Presence before = next.getOrDefault(beat.member().id(), Presence.unheard(beat.member(), beat.report()));
            next.put(beat.member().id(), before.after(beat));
            return new Roster(
                    next, placement, Math.max(schemaVersion, beat.report().schemaVersion()));
        } else if (notice instanceof Notice.Placed placed && placed.placement().epoch() > placement.epoch()) {
            return new Roster(next, placed.placement(), schemaVersion);
        } else if (notice instanceof Notice.Retirement retirement) {
            next.computeIfPresent(retirement.node(), (id, presence) -> presence.withRetiring(retirement.wanted()));
        }
        return new Roster(next, placement, schemaVersion);
    }

    private boolean isToBeForgotten(Presence node) {
        return node.silentMillis() >= FORGET_REPLACED_MILLIS
                && placement.shardsOn(node.id()) == 0
                && (node.silentMillis() >= FORGET_MILLIS || isReplaced(node));
    }

    private boolean isReplaced(Presence node) {
        return members.values().stream()
                .anyMatch(other -> other.isUp()
                        && other.member().name().equals(node.member().name()));
    }
}
