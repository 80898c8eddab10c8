package io.manto.cluster.remote;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Limits the calls that a process repeats because they are slow. When every replica is overloaded every call is slow, and
 * repeating them all would double the load. Any thread may call.
 */
final class HedgeBudget {
    static final int CALLS_PER_HEDGE = 10;
    /** What a calm spell saves up, for the calls that one stuck replica holds. */
    static final int BURST = 256;

    private static final int FULL = BURST * CALLS_PER_HEDGE;

    private final AtomicInteger credit = new AtomicInteger(FULL);

    void countCall() {
        if (credit.get() < FULL) {
            credit.incrementAndGet();
        }
    }

    boolean tryHedge() {
        return credit.getAndUpdate(left -> left < CALLS_PER_HEDGE ? left : left - CALLS_PER_HEDGE) >= CALLS_PER_HEDGE;
    }
}
