package io.manto.storage.shard;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;

/** The shard's only notion of time. It comes from the records, and never goes back. */
final class ShardClock {
    private static final long MICROS_PER_SECOND = 1_000_000;

    private long micros;
    private long lastTimestamp;

    void advanceTo(long recordMicros) {
        micros = Math.max(micros, recordMicros);
    }

    long micros() {
        return micros;
    }

    long seconds() {
        return micros / MICROS_PER_SECOND;
    }

    /** A write timestamp above all that were handed out before, so that log order wins. */
    long nextTimestamp() {
        lastTimestamp = Math.max(lastTimestamp + 1, micros);
        return lastTimestamp;
    }

    long lastTimestamp() {
        return lastTimestamp;
    }

    /** All timestamps from now on are above this one. */
    void passTimestamp(long timestamp) {
        lastTimestamp = Math.max(lastTimestamp, timestamp);
    }

    void save(ByteWriter out) {
        out.writeLong(micros).writeLong(lastTimestamp);
    }

    void restore(ByteReader in) {
        micros = in.readLong();
        lastTimestamp = in.readLong();
    }
}
