package io.manto.storage.shard.table;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;

/** The shard's only notion of time. It comes from the records, and never goes back. */
public final class ShardClock {
    private static final long MICROS_PER_SECOND = 1_000_000;

    private long micros;
    private long lastTimestamp;

    public void advanceTo(long recordMicros) {
        micros = Math.max(micros, recordMicros);
    }

    public long micros() {
        return micros;
    }

    public long seconds() {
        return micros / MICROS_PER_SECOND;
    }

    /** A write timestamp above all that were handed out before, so that log order wins. */
    public long nextTimestamp() {
        lastTimestamp = Math.max(lastTimestamp + 1, micros);
        return lastTimestamp;
    }

    public long lastTimestamp() {
        return lastTimestamp;
    }

    /** All timestamps from now on are above this one. */
    public void passTimestamp(long timestamp) {
        lastTimestamp = Math.max(lastTimestamp, timestamp);
    }

    public void save(ByteWriter out) {
        out.writeLong(micros).writeLong(lastTimestamp);
    }

    public void restore(ByteReader in) {
        micros = in.readLong();
        lastTimestamp = in.readLong();
    }
}
