package io.manto.storage.layout;

import io.manto.core.key.RowKey;
import io.manto.storage.store.KeyShape;

/** Lets the Bloom filters rule out a partition, an index term, and the keys that are looked up whole. */
public final class ShardKeyShape implements KeyShape {
    @Override
    public int prefixLength(byte[] key, int length) {
        int start = Section.prefixLengthOf(key);
        if (Section.isIn(Area.ENTRIES, key)) {
            return start + IndexSection.termLength(key, length);
        }
        boolean byPartition = Section.isIn(Area.ROWS, key)
                || Section.isIn(Area.PARTITION_ENTRIES, key)
                || Section.isIn(Area.RANGE_TOMBSTONES, key);
        return byPartition ? RowKey.partitionEnd(key, start) : 0;
    }

    @Override
    public boolean isLookedUp(byte[] key, int length) {
        return Section.isIn(Area.ROWS, key) || Section.isIn(Area.GROUPS, key) || Section.isIn(Area.GROUP_VALUES, key);
    }
}
