package io.manto.storage.layout;

import io.manto.core.bytes.Bytes;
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

    /** Orders the entries of an index by their rows, whatever their terms. */
    @Override
    public int rank(byte[] key, int length) {
        return Section.isIn(Area.ENTRIES, key)
                ? rankOfRow(key, Section.prefixLengthOf(key) + IndexSection.termLength(key, length))
                : 0;
    }

    /** The top of the token of the row key that starts at {@code offset}. */
    public static int rankOfRow(byte[] bytes, int offset) {
        return Bytes.intAt(bytes, offset) ^ Integer.MIN_VALUE;
    }

    @Override
    public boolean isLookedUp(byte[] key, int length) {
        return Section.isIn(Area.ROWS, key) || Section.isIn(Area.GROUPS, key) || Section.isIn(Area.GROUP_VALUES, key);
    }
}
