package io.manto.storage.node;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import io.manto.core.row.Cell;
import io.manto.core.runtime.Scheduler;
import io.manto.storage.shard.Holdings;
import io.manto.storage.shard.Shard;
import io.manto.storage.store.Store;

/**
 * How far a replica has come. Any snapshot taken from now on shows at least this much.
 *
 * @param end the offset of the next record
 */
record Applied(Store store, Shard shard, long end, Holdings holdings, long nextExpirySeconds) {
    Applied(Store store, Shard shard, long end) {
        this(store, shard, end, shard.holdings(), shard.nextExpirySeconds());
    }

    long schemaVersion() {
        return holdings.schema().version();
    }

    /** The offset of the first record that a restart would replay. */
    long durableEnd() {
        return store.durableCheckpoint().map(durable -> durable.offset() + 1).orElse(0L);
    }

    boolean isExpiryDue(Scheduler clock) {
        return nextExpirySeconds != Cell.NEVER && nextExpirySeconds <= MICROSECONDS.toSeconds(clock.nowMicros());
    }
}
