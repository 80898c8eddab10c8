package io.manto.cluster.membership;

import com.google.common.collect.Maps;
import io.manto.core.service.ReplicaState.Phase;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/**
 * The replicas of one process that have stopped, and have not served since. One that keeps opening and stopping again thus
 * counts from its first stop.
 *
 * @param millis by shard, since it stopped, by the {@link Roster}'s clock
 */
public record Stoppages(Map<Integer, Long> millis) {
    static final Stoppages NONE = new Stoppages(Map.of());
    /** How long a replica that was moved away is remembered, so that shards do not go straight back to a bad disk. */
    private static final long MEMORY_MILLIS = TimeUnit.HOURS.toMillis(1);

    public boolean isEmpty() {
        return millis.isEmpty();
    }

    public boolean hasLasted(int shard, long atLeastMillis) {
        return millis.getOrDefault(shard, -1L) >= atLeastMillis;
    }

    Stoppages after(long elapsedMillis) {
        return isEmpty() ? this : new Stoppages(Map.copyOf(Maps.transformValues(millis, age -> age + elapsedMillis)));
    }

    Stoppages after(Report report, Member.Policy policy) {
        Map<Integer, Long> next = new TreeMap<>(millis);
        report.replicas().keySet().stream()
                .filter(shard -> report.phase(shard) == Phase.STOPPED)
                .forEach(shard -> next.putIfAbsent(shard, 0L));
        next.keySet()
                .removeIf(shard -> report.phase(shard) == Phase.SERVING
                        || (report.phase(shard) == Phase.ABSENT
                                && hasLasted(shard, policy.replaceAfterMillis() + MEMORY_MILLIS)));
        return new Stoppages(next);
    }
}
