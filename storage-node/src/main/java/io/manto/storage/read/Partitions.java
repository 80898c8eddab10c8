package io.manto.storage.read;

import static java.util.Arrays.compareUnsigned;

import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds partitions in bounds and cuts, which need not be whole keys. */
final class Partitions {
    private Partitions() {}

    /** The partition prefix that the bytes start with, or null if they end before one does. */
    static byte @Nullable [] prefixOf(byte[] bytes) {
        if (bytes.length <= Long.BYTES) {
            return null;
        }
        try {
            int end = RowKey.partitionEnd(bytes, 0);
            return end == bytes.length ? bytes : Arrays.copyOf(bytes, end);
        } catch (IndexOutOfBoundsException incomplete) {
            return null;
        }
    }

    /** The prefix of the partition that holds all of the range, or null if there is none. */
    static byte @Nullable [] containing(KeyRange range) {
        byte[] prefix = prefixOf(range.start());
        return prefix != null && compareUnsigned(range.end(), KeyRange.after(prefix)) <= 0 ? prefix : null;
    }

    /** The range with all of the partitions that it cuts into. */
    static KeyRange widen(KeyRange range) {
        return new KeyRange(widen(range.start(), Direction.FORWARD), widen(range.end(), Direction.REVERSE));
    }

    /** Moves a cut within a partition back to where a walk reaches that partition. */
    static byte[] widen(byte[] cut, Direction direction) {
        byte[] prefix = prefixOf(cut);
        return prefix == null || prefix.length == cut.length ? cut : direction.before(prefix);
    }
}
