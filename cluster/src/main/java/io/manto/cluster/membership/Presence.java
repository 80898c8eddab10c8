package io.manto.cluster.membership;

import io.manto.core.service.ReplicaState;
import java.util.UUID;

/**
 * What the log says of one member.
 *
 * @param beats how many heartbeats it has sent
 * @param silentMillis since its last heartbeat, by the {@link Roster}'s clock
 * @param left whether that heartbeat said that it was stopping
 */
public record Presence(Member member, Report report, long beats, long silentMillis, boolean left, boolean retiring) {
    static final long DOWN_MILLIS = 4000;

    public UUID id() {
        return member.id();
    }

    public boolean isUp() {
        return !left && silentMillis < DOWN_MILLIS;
    }

    public boolean has(Role role) {
        return member.roles().contains(role);
    }

    /** Whether its replica had caught up when it was last heard. */
    public boolean reportsServing(int shard) {
        return report.phase(shard) == ReplicaState.Phase.SERVING;
    }

    Presence after(long millis) {
        return new Presence(member, report, beats, silentMillis + millis, left, retiring);
    }

    Presence withRetiring(boolean wanted) {
        return new Presence(member, report, beats, silentMillis, left, wanted);
    }
}
