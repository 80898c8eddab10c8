package io.manto.benchmarks.differential.random;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/**
 * Timestamps and TTLs whose effect is the same on both servers. The timestamps follow the real clock, since conditional
 * writes must fall between them. Two expiring writes never tie, since the second in which each arrived would decide.
 */
public final class Stamps {
    /** A TTL divided by this does not change during a round. */
    static final int TTL_UNIT = 100_000;

    private static final int RECENT = 60;
    private static final long HOUR_MICROS = 3_600_000_000L;

    private final Dice dice;
    private final List<Long> used = new ArrayList<>();
    private final List<Long> skipped = new ArrayList<>();
    private long last;

    public Stamps(Dice dice) {
        this.dice = dice;
        next();
    }

    static int longTtl(Dice dice) {
        return dice.between(1, 9) * TTL_UNIT + TTL_UNIT / 2;
    }

    public long next() {
        skipped.add(Math.max(last + 1, ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now())));
        last = skipped.get(skipped.size() - 1) + 1;
        used.add(last);
        return last;
    }

    /** An earlier one that no write has had. */
    long late() {
        next();
        return skipped.remove(recent(skipped));
    }

    /** That of an earlier write, or the one with which it cleared a collection. */
    long tied() {
        return used.get(recent(used)) - dice.between(0, 1);
    }

    long ahead() {
        return next() + HOUR_MICROS;
    }

    private int recent(List<Long> stamps) {
        return dice.between(Math.max(0, stamps.size() - RECENT), stamps.size() - 1);
    }
}
