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
public record Presence(
        Member member,
        Report report,
        long beats,
        long silentMillis,
        boolean left,
        boolean retiring,
        Stoppages stoppages) {
    static final long DOWN_MILLIS = 4000;

    static Presence unheard(Member member, Report report) {
        return new Presence(member, report, 0, 0, false, false, Stoppages.NONE);
    }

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
        return new Presence(member, report, beats, silentMillis + millis, left, retiring, stoppages.after(millis));
    }

    /** A restart is taken for a repair. */
    Presence after(Notice.Heartbeat beat) {
        Stoppages known = beat.member().token().equals(member.token()) ? stoppages : Stoppages.NONE;
        return new Presence(
                beat.member(),
                beat.report(),
                beats + 1,
                0,
                beat.last(),
                retiring,
                known.after(beat.report(), beat.member().policy()));
    }

    Presence withRetiring(boolean wanted) {
        return new Presence(member, report, beats, silentMillis, left, wanted, stoppages);
    }
}
