package io.manto.cluster.placement;

import io.manto.cluster.membership.Membership;
import io.manto.cluster.membership.Notice;
import io.manto.cluster.membership.Placement;
import io.manto.cluster.membership.Presence;
import io.manto.cluster.membership.Role;
import io.manto.cluster.membership.Roster;
import io.manto.core.runtime.Futures;
import java.util.UUID;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Does the cluster's chores while this process is the first of the members that are up: it posts placements, and compacts
 * the membership log. Two stewards at once do no harm, since the log picks one placement for each epoch.
 */
public final class Steward implements Consumer<Roster> {
    private static final Logger LOG = LoggerFactory.getLogger(Steward.class);
    private static final long COMPACT_MILLIS = 30_000;

    private final Membership membership;
    private final UUID self;
    private boolean posting;
    private boolean warned;

    private Steward(Membership membership, UUID self) {
        this.membership = membership;
        this.self = self;
    }

    public static void start(Membership membership, UUID self) {
        Steward steward = new Steward(membership, self);
        membership.subscribe(steward);
        steward.compactLater();
    }

    @Override
    public void accept(Roster roster) {
        if (!posting && isOnDuty(roster)) {
            Planner.next(roster).ifPresent(this::post);
        }
    }

    private void post(Placement placement) {
        posting = true;
        Runnable done = () -> membership.scheduler().execute(() -> posting = false);
        Futures.whenDone(membership.post(new Notice.Placed(placement)), roster -> done.run(), failure -> done.run());
    }

    private void compactLater() {
        membership.scheduler().schedule(COMPACT_MILLIS, () -> {
            warnOfALoneNode(membership.roster());
            Futures.whenDone(
                    isOnDuty(membership.roster()) ? membership.compact() : Futures.done(),
                    done -> compactLater(),
                    failure -> {
                        LOG.warn("Could not trim the membership log: {}", failure.getMessage());
                        compactLater();
                    });
        });
    }

    private void warnOfALoneNode(Roster roster) {
        if (!warned && roster.up(Role.STORAGE).size() == 1 && roster.policy().replicas() > 1 && isOnDuty(roster)) {
            warned = true;
            LOG.warn("Only one storage node is up, so the log is kept as the second copy, and grows."
                    + " Start another, or accept one copy with --replicas 1");
        }
    }

    private boolean isOnDuty(Roster roster) {
        return roster.members().values().stream()
                .filter(Presence::isUp)
                .findFirst()
                .filter(first -> first.id().equals(self))
                .isPresent();
    }
}
