package io.manto.cluster.membership;

import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs the other members' comings and goings. */
public final class RosterLog implements Consumer<Roster> {
    private static final Logger LOG = LoggerFactory.getLogger(RosterLog.class);

    private final UUID self;
    private @Nullable Roster previous;

    public RosterLog(UUID self) {
        this.self = self;
    }

    @Override
    public void accept(Roster roster) {
        Roster before = previous;
        previous = roster;
        if (before != null) {
            roster.members().values().forEach(now -> compare(before.members().get(now.id()), now));
        }
    }

    private void compare(@Nullable Presence before, Presence now) {
        boolean wasUp = before != null && before.isUp();
        if (now.id().equals(self)) {
            if (before != null && !before.member().token().equals(now.member().token())) {
                LOG.error("Another process has this node's id, {}: one data directory is a copy of the other", self);
            }
        } else if (now.isUp() && !wasUp) {
            LOG.info(
                    "Node {} is up, with the roles {}",
                    now.member().name(),
                    now.member().roles());
        } else if (wasUp && now.left()) {
            LOG.info("Node {} has stopped", now.member().name());
        } else if (wasUp && !now.isUp()) {
            LOG.warn(
                    "Node {} is down: it has sent no heartbeat for {} ms",
                    now.member().name(),
                    now.silentMillis());
        }
    }
}
