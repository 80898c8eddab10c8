package io.manto.cluster.membership;

import java.util.UUID;

/** A record of the membership log. */
public sealed interface Notice {
    /** With {@code last}, the member is stopping. */
    record Heartbeat(Member member, Report report, boolean last) implements Notice {}

    record Placed(Placement placement) implements Notice {}

    /** Asks that a node's shards be moved away, or takes that back. */
    record Retirement(UUID node, boolean wanted) implements Notice {}

    /** What the records below {@code offset} came to, which lets them be trimmed. */
    record Summary(long offset, Roster roster) implements Notice {}
}
