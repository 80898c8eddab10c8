package io.manto.cluster.placement;

import io.manto.cluster.membership.Presence;
import io.manto.cluster.membership.Role;
import io.manto.cluster.membership.Roster;
import io.manto.core.service.Share;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** How the instances of a stateless service divide its streams. Members that see the same roster agree. */
public final class Sharing {
    private Sharing() {}

    /** A listener to the roster that tells {@code take} of the instance's share whenever that changes. */
    public static Consumer<Roster> follow(UUID instance, Role role, Consumer<Share> take) {
        AtomicReference<Share> latest = new AtomicReference<>(Share.NONE);
        return roster -> {
            Share share = shareOf(instance, role, roster);
            if (!share.equals(latest.getAndSet(share))) {
                take.accept(share);
            }
        };
    }

    private static Share shareOf(UUID instance, Role role, Roster roster) {
        List<UUID> instances = roster.up(role).stream().map(Presence::id).toList();
        return instances.contains(instance) ? new Share(instances.indexOf(instance), instances.size()) : Share.NONE;
    }

    /** The instance whose share has the stream, and then the others, in the order in which they stand in for it. */
    public static <T> List<T> inTurn(List<T> instances, int stream) {
        List<T> rotated = new ArrayList<>(instances);
        Collections.rotate(rotated, -stream);
        return rotated;
    }
}
