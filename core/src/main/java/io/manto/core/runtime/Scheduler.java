package io.manto.core.runtime;

import java.util.concurrent.Executor;

/** Runs tasks one at a time, in the order given. State that only its tasks touch needs no lock. */
public interface Scheduler extends Executor {
    /** The wall clock, in microseconds since the epoch. It may step back. Any thread may ask. */
    long nowMicros();

    Timer schedule(long delayMillis, Runnable task);

    /** A task that has yet to run. */
    interface Timer {
        void cancel();
    }
}
