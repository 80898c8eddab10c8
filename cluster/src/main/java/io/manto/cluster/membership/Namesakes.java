package io.manto.cluster.membership;

import io.manto.core.error.ErrorCode;
import io.manto.core.runtime.Scheduler;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Keeps a process from joining under the name of one that is running. A namesake that seems to be up may have died a
 * moment ago, as a node does whose disk is replaced, so only a new heartbeat counts against the newcomer.
 */
public final class Namesakes {
    private final Membership membership;
    private final Member self;
    private final Roster before;

    /** The membership must have been read to its end. */
    public Namesakes(Membership membership, Member self) {
        this.membership = membership;
        this.self = self;
        before = membership.roster();
    }

    /** The roster's clock stands still if no member is left to write to the log, so this waits by its own. */
    public CompletableFuture<?> awaitNone() {
        CompletableFuture<Roster> decided =
                membership.when(roster -> up(roster).findAny().isEmpty() || isAnyHeard(roster));
        Scheduler.Timer silence =
                membership.scheduler().schedule(Presence.DOWN_MILLIS, () -> decided.complete(membership.roster()));
        return decided.thenRun(silence::cancel).thenRun(this::checkNone);
    }

    /** Call it again after the first heartbeat, for a process that started at the same time. */
    public void checkNone() {
        if (isAnyHeard(membership.roster())) {
            throw ErrorCode.CONFIGURATION.exception(
                    "A running node is already called %s: give each its own --node-name", self.name());
        }
    }

    private boolean isAnyHeard(Roster roster) {
        return up(roster).anyMatch(namesake -> roster.hasHeardSince(before, namesake.id()));
    }

    private Stream<Presence> up(Roster roster) {
        return roster.members().values().stream()
                .filter(node -> node.isUp()
                        && !node.id().equals(self.id())
                        && node.member().name().equals(self.name()));
    }
}
