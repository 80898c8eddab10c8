package io.manto.storage.node;

import io.manto.core.command.Command;
import io.manto.core.command.LogPosition;
import io.manto.core.runtime.Futures;
import org.jspecify.annotations.Nullable;

/** Appends a shard's Ticks, one at a time. All who ask while one is in flight share the next. Any thread may call. */
final class Ticks {
    private static final long RETRY_MILLIS = 50;

    private final ShardContext context;
    private final Waiters waiters;

    // Guarded by this.
    private @Nullable Barrier next;
    private long schemaVersion;
    private boolean inFlight;
    private boolean stopped;
    /** The one barrier that is being timed, until the replica is seen to have passed it. */
    private @Nullable Barrier timed;
    /** The replica has been seen to have all that its log held at this time. */
    private long caughtUpMicros;

    /** A Tick that is appended after it was asked for, and so follows every write that was acknowledged by then. */
    static final class Barrier {
        private final long askedMicros;
        private volatile long offset = Long.MAX_VALUE;

        private Barrier(long askedMicros) {
            this.askedMicros = askedMicros;
        }

        boolean isPassedBy(Applied applied) {
            return applied.end() > offset;
        }
    }

    Ticks(ShardContext context, Waiters waiters) {
        this.context = context;
        this.waiters = waiters;
    }

    Barrier request(long leastSchemaVersion) {
        Barrier barrier;
        synchronized (this) {
            schemaVersion = Math.max(schemaVersion, leastSchemaVersion);
            if (inFlight) {
                next = next == null ? newBarrier() : next;
                return next;
            }
            inFlight = true;
            barrier = newBarrier();
        }
        send(barrier);
        return barrier;
    }

    synchronized void stop() {
        stopped = true;
    }

    /** The replica is no further behind than this. It rests on one clock, and is close as long as reads come. */
    synchronized long mostLagMicros(Applied applied) {
        observe(applied);
        return Math.abs(context.server().nowMicros() - caughtUpMicros);
    }

    /** How long a barrier has gone unpassed. Nothing else tells a log that is out of reach from one that is quiet. */
    synchronized long overdueMicros(Applied applied) {
        observe(applied);
        return timed == null ? 0 : context.server().nowMicros() - timed.askedMicros;
    }

    synchronized void observe(Applied applied) {
        if (timed != null && timed.isPassedBy(applied)) {
            caughtUpMicros = timed.askedMicros;
            timed = null;
        }
    }

    private Barrier newBarrier() {
        Barrier barrier = new Barrier(context.server().nowMicros());
        timed = timed == null ? barrier : timed;
        return barrier;
    }

    private void send(Barrier barrier) {
        long version;
        synchronized (this) {
            if (stopped) {
                return;
            }
            version = schemaVersion;
        }
        Futures.whenDone(
                Futures.attempt(() -> context.commands().append(context.number(), version, new Command.Tick())),
                position -> appended(barrier, position),
                failure -> context.server().schedule(RETRY_MILLIS, () -> send(barrier)));
    }

    private void appended(Barrier barrier, LogPosition position) {
        barrier.offset = position.offset();
        waiters.wake();
        Barrier following;
        synchronized (this) {
            following = next;
            next = null;
            inFlight = following != null;
        }
        if (following != null) {
            send(following);
        }
    }
}
