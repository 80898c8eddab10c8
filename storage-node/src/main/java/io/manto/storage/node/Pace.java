package io.manto.storage.node;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.manto.log.LogRecord;
import io.manto.log.RecordLog;

/** Estimates how long the applier needs to catch up with the log. The applier writes it, and any thread may ask. */
final class Pace {
    private static final long IDLE = Long.MAX_VALUE;

    /** The weight of the past in the moving average. */
    private static final int SMOOTHING = 8;

    private final ShardContext context;
    private volatile long microsPerRecord;
    private volatile long applyingSinceMillis = IDLE;

    Pace(ShardContext context) {
        this.context = context;
    }

    void applying(LogRecord record) {
        applyingSinceMillis = record.appendTimeMillis();
    }

    void applied(int records, long micros) {
        applyingSinceMillis = IDLE;
        microsPerRecord = (microsPerRecord * (SMOOTHING - 1) + Math.max(0, micros) / records) / SMOOTHING;
    }

    /** Where the log's end is not known, the age of the record that is being applied stands in for it. */
    long lagMicros(Applied applied) {
        long end = context.log().acknowledgedEnd();
        if (end != RecordLog.UNKNOWN) {
            return Math.max(0, end - applied.end()) * microsPerRecord;
        }
        long since = applyingSinceMillis;
        return since == IDLE ? 0 : Math.max(0, context.applier().nowMicros() - MILLISECONDS.toMicros(since));
    }
}
