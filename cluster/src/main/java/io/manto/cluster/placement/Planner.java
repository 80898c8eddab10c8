package io.manto.cluster.placement;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.manto.cluster.membership.Member;
import io.manto.cluster.membership.Placement;
import io.manto.cluster.membership.Presence;
import io.manto.cluster.membership.Role;
import io.manto.cluster.membership.Roster;
import io.manto.cluster.membership.Stoppages;
import io.manto.core.service.ReplicaState;
import io.manto.core.service.ReplicaState.Phase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * Decides the next placement from a roster alone. A shard is never taken from a node outright: the node is marked as
 * leaving, and dropped when all the holders have caught up. A node that nobody can relieve keeps its shards.
 */
public final class Planner {
    private static final long LATE_MILLIS = 1500;

    private final Roster roster;
    private final Member.Policy policy;
    private final List<Presence> storage;
    private final List<UUID> candidates;
    private final List<Draft> shards;

    /** The shards that each node holds. Those that it is leaving do not count. */
    private final Multiset<UUID> load = HashMultiset.create();

    private record Draft(int shard, List<UUID> holders, List<UUID> leaving) {}

    private Planner(Roster roster) {
        this.roster = roster;
        policy = roster.policy();
        storage = roster.up(Role.STORAGE);
        candidates = storage.stream()
                .filter(node -> !node.retiring())
                .map(Presence::id)
                .toList();
        List<Placement.Assignment> placed = roster.placement().shards();
        shards = IntStream.range(0, placed.size())
                .mapToObj(shard -> new Draft(
                        shard,
                        new ArrayList<>(placed.get(shard).holders()),
                        new ArrayList<>(placed.get(shard).leaving())))
                .toList();
        shards.forEach(draft -> load.addAll(draft.holders()));
    }

    /** Empty if nothing should change now. */
    public static Optional<Placement> next(Roster roster) {
        Planner planner = new Planner(roster);
        if (planner.candidates.isEmpty()) {
            return Optional.empty();
        }
        planner.shards.forEach(planner::repair);
        planner.balance();
        List<Placement.Assignment> planned = planner.shards.stream()
                .map(draft -> new Placement.Assignment(List.copyOf(draft.holders()), List.copyOf(draft.leaving())))
                .toList();
        Placement current = roster.placement();
        return planned.equals(current.shards())
                ? Optional.empty()
                : Optional.of(new Placement(current.epoch() + 1, planned));
    }

    private void repair(Draft draft) {
        if (roster.isSettled(draft.shard())) {
            draft.leaving().clear();
        }
        draft.leaving().removeIf(node -> !hasFilesOf(draft, node));
        for (UUID holder : List.copyOf(draft.holders())) {
            if (isToBeReplaced(holder)) {
                successor(draft, holder).ifPresent(node -> move(draft, holder, node));
            } else if (hasStoppedForGood(draft, holder)) {
                newcomer(draft).filter(this::isSound).ifPresent(node -> move(draft, holder, node));
            }
        }
        int replicas = policy.replicas();
        while (draft.holders().size() > replicas) {
            dismiss(
                    draft,
                    Collections.max(
                            draft.holders(),
                            Comparator.comparing((UUID node) -> !roster.isServedBy(draft.shard(), node))
                                    .thenComparing(load::count)));
        }
        while (draft.holders().size() < replicas && newcomer(draft).isPresent()) {
            appoint(draft, newcomer(draft).orElseThrow());
        }
    }

    /** A node that never got a copy has nothing to wait for. */
    private boolean hasFilesOf(Draft draft, UUID node) {
        Presence presence = roster.members().get(node);
        return presence != null && presence.report().phase(draft.shard()) != ReplicaState.Phase.ABSENT;
    }

    private boolean isToBeReplaced(UUID holder) {
        Presence node = roster.members().get(holder);
        return node == null
                || !node.has(Role.STORAGE)
                || node.retiring()
                || (!node.isUp()
                        && (node.silentMillis() >= policy.replaceAfterMillis()
                                || namesake(holder).isPresent()));
    }

    /** One that is copying again may finish. Without a replica to copy, another node would do no better. */
    private boolean hasStoppedForGood(Draft draft, UUID holder) {
        return stoppagesOf(holder).hasLasted(draft.shard(), policy.replaceAfterMillis())
                && requireNonNull(roster.members().get(holder)).report().phase(draft.shard()) == Phase.STOPPED
                && roster.isServed(draft.shard());
    }

    private boolean isSound(UUID node) {
        return stoppagesOf(node).isEmpty();
    }

    private Stoppages stoppagesOf(UUID node) {
        return requireNonNull(roster.members().get(node)).stoppages();
    }

    private Optional<UUID> successor(Draft draft, UUID holder) {
        return namesake(holder).filter(node -> !draft.holders().contains(node)).or(() -> newcomer(draft));
    }

    /** A node that was wiped comes back under its old name with a new id. */
    private Optional<UUID> namesake(UUID holder) {
        Presence old = roster.members().get(holder);
        return storage.stream()
                .filter(node -> old != null
                        && !node.retiring()
                        && !node.id().equals(holder)
                        && node.member().name().equals(old.member().name()))
                .map(Presence::id)
                .findFirst();
    }

    /** A sound node if there is one; of those, one that already has the shard, or else the one with the fewest. */
    private Optional<UUID> newcomer(Draft draft) {
        return candidates.stream()
                .filter(node -> !draft.holders().contains(node))
                .min(Comparator.comparing((UUID node) -> !isSound(node))
                        .thenComparing(node -> !hasFilesOf(draft, node))
                        .thenComparing(load::count));
    }

    /** A holder that is away, late or about to give way to its namesake may not be counted on, nor its room given away. */
    private boolean isCalm() {
        return candidates.containsAll(load.elementSet())
                && storage.stream()
                        .allMatch(node -> node.silentMillis() <= LATE_MILLIS
                                && namesake(node.id()).isEmpty());
    }

    private void balance() {
        List<UUID> sound = candidates.stream().filter(this::isSound).toList();
        if (sound.isEmpty() || !isCalm()) {
            return;
        }
        while (true) {
            UUID heaviest = Collections.max(candidates, Comparator.comparing(load::count));
            UUID lightest = Collections.min(sound, Comparator.comparing(load::count));
            if (load.count(heaviest) - load.count(lightest) <= 1) {
                return;
            }
            Draft movable = shards.stream()
                    .filter(draft -> draft.holders().contains(heaviest)
                            && !draft.holders().contains(lightest))
                    .min(Comparator.comparing((Draft draft) -> !hasFilesOf(draft, lightest))
                            .thenComparing(draft -> hasFilesOf(draft, heaviest)))
                    .orElseThrow();
            move(movable, heaviest, lightest);
        }
    }

    private void move(Draft draft, UUID from, UUID to) {
        dismiss(draft, from);
        appoint(draft, to);
    }

    private void dismiss(Draft draft, UUID node) {
        draft.holders().remove(node);
        load.remove(node);
        if (hasFilesOf(draft, node)) {
            draft.leaving().add(node);
        }
    }

    private void appoint(Draft draft, UUID node) {
        draft.leaving().remove(node);
        draft.holders().add(node);
        load.add(node);
    }
}
