package io.manto.storage.layout;

import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import io.manto.core.key.KeyRange;
import java.util.Arrays;

/**
 * What a range or partition delete leaves against late writes. Those of a table never overlap, and are keyed by their
 * ends, so the first one after a row's key is the only one that can cover it:
 *
 * <pre>
 * section | partition prefix | 0 | rest of the end, or just 1 for the partition's end  →  made (8) | timestamp (8) | start
 * </pre>
 *
 * @param made in seconds since the epoch
 */
public record RangeTombstone(KeyRange range, long timestamp, long made) {
    private static final int INSIDE = 0;
    private static final int PARTITION_END = 1;

    /** The key of a tombstone that ends at {@code bound}. */
    public static byte[] key(Section section, byte[] partitionPrefix, byte[] bound) {
        ByteWriter out = section.newKey().writeRaw(partitionPrefix);
        if (!Bytes.startsWith(bound, partitionPrefix)) {
            return out.writeByte(PARTITION_END).toArray();
        }
        return out.writeByte(INSIDE)
                .writeRaw(bound, partitionPrefix.length, bound.length - partitionPrefix.length)
                .toArray();
    }

    public static RangeTombstone read(Section section, byte[] partitionPrefix, byte[] key, byte[] value) {
        int mark = section.prefix().length + partitionPrefix.length;
        byte[] end = key[mark] == PARTITION_END
                ? KeyRange.after(partitionPrefix)
                : Bytes.concat(partitionPrefix, Arrays.copyOfRange(key, mark + 1, key.length));
        byte[] start = Bytes.concat(partitionPrefix, Arrays.copyOfRange(value, 2 * Long.BYTES, value.length));
        return new RangeTombstone(new KeyRange(start, end), Bytes.longAt(value, Long.BYTES), made(value));
    }

    static long made(byte[] value) {
        return Bytes.longAt(value, 0);
    }

    public byte[] value(byte[] partitionPrefix) {
        byte[] start = range.start();
        return new ByteWriter()
                .writeLong(made)
                .writeLong(timestamp)
                .writeRaw(start, partitionPrefix.length, start.length - partitionPrefix.length)
                .toArray();
    }

    public RangeTombstone over(byte[] start, byte[] end) {
        return new RangeTombstone(new KeyRange(start, end), timestamp, made);
    }
}
