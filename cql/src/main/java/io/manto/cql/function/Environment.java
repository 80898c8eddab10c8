package io.manto.cql.function;

import io.manto.core.type.Uuids;
import io.manto.core.type.Values;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.random.RandomGenerator;

/** The time and chance that functions draw on. It is as thread-safe as its generator. */
public final class Environment {
    private final InstantSource clock;
    private final RandomGenerator random;
    private final long node;
    private final AtomicLong lastTicks = new AtomicLong();

    public Environment(InstantSource clock, RandomGenerator random) {
        this.clock = clock;
        this.random = random;
        this.node = withVariant(random.nextLong());
    }

    public static Environment system() {
        return new Environment(InstantSource.system(), new SecureRandom());
    }

    public long millis() {
        return clock.millis();
    }

    /** Later than every one before it, even if the clock stands still or steps back. */
    byte[] nextTimeUuid() {
        long ticks = lastTicks.accumulateAndGet(Uuids.ticksOf(millis()), (last, now) -> Math.max(last + 1, now));
        return Uuids.timeUuid(ticks, node);
    }

    byte[] nextRandomUuid() {
        long version4 = (random.nextLong() & ~0xF000L) | 0x4000;
        return Values.ofUuid(new UUID(version4, withVariant(random.nextLong())));
    }

    private static long withVariant(long bits) {
        return bits >>> 2 | Long.MIN_VALUE;
    }
}
