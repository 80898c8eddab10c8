package io.manto.storage.layout;

import io.manto.storage.store.Retention;
import java.util.Map;

/** Lets merges drop range tombstones, and rows that are nothing but tombstones, once they are past gc grace. */
public final class ExpiredTombstones implements Retention.Expiry {
    private final Map<Integer, Long> horizons;

    /** By storage id, the second before which a tombstone must have been made to have no effect. */
    public ExpiredTombstones(Map<Integer, Long> horizons) {
        this.horizons = Map.copyOf(horizons);
    }

    @Override
    public boolean isExpired(byte[] key, int keyLength, byte[] value, int valueLength) {
        if (Section.isIn(Area.ROWS, key)) {
            return !StoredRow.hasLiveCells(value) && StoredRow.lastTombstoneMade(value) < horizon(key);
        }
        return Section.isIn(Area.RANGE_TOMBSTONES, key) && RangeTombstone.made(value) < horizon(key);
    }

    private long horizon(byte[] key) {
        return horizons.getOrDefault(Section.storageIdOf(key), Long.MIN_VALUE);
    }
}
