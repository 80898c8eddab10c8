package io.manto.storage.node;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.manto.core.runtime.Scheduler;
import io.manto.log.LogRecord;
import io.manto.log.RecordLog;

/**
 * Estimates how long the applier needs to catch up with the log. Where the log's end is not known, the age of the latest
 * record stands in for that. The applier writes it, and any thread may ask.
 */
final class Pace {
    private static final long BUSY = Long.MAX_VALUE;
    /** A log that gives nothing for this long has been read to its end. A shorter pause may be one between fetches. */
    private static final long DRAINED_MICROS = 50_000;
    /** The weight of the past in the moving average. */
    private static final int SMOOTHING = 8;

    private final RecordLog log;
    private final Scheduler clock;
    private volatile long microsPerRecord;
    private volatile long pausedMicros;
    /** When the latest record would have been applied, by this clock, had it not had to wait. */
    private volatile long dueMicros;
    /** The least age of a record since the log was last drained: the trip, and the difference between two clocks. */
    private long leastAgeMicros;

    Pace(RecordLog log, Scheduler clock) {
        this.log = log;
        this.clock = clock;
    }

    void applying(LogRecord record, long nowMicros) {
        long appendedMicros = MILLISECONDS.toMicros(record.appendTimeMillis());
        long age = nowMicros - appendedMicros;
        leastAgeMicros = isDrained(nowMicros) ? age : Math.min(leastAgeMicros, age);
        dueMicros = appendedMicros + leastAgeMicros;
        pausedMicros = BUSY;
    }

    void applied(int records, long startMicros) {
        long now = clock.nowMicros();
        pausedMicros = now;
        microsPerRecord = (microsPerRecord * (SMOOTHING - 1) + Math.max(0, now - startMicros) / records) / SMOOTHING;
    }

    long lagMicros(long appliedEnd) {
        long end = log.acknowledgedEnd();
        if (end != RecordLog.UNKNOWN) {
            return Math.max(0, end - appliedEnd) * microsPerRecord;
        }
        long now = clock.nowMicros();
        return isDrained(now) ? 0 : Math.max(0, now - dueMicros);
    }

    private boolean isDrained(long nowMicros) {
        long paused = pausedMicros;
        return paused != BUSY && Math.abs(nowMicros - paused) > DRAINED_MICROS;
    }
}
