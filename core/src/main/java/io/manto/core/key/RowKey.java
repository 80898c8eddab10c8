package io.manto.core.key;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The primary key of a row, or of a partition's static row. Its {@link #bytes} sort as Cassandra returns rows, and none
 * is a prefix of another:
 *
 * <pre>
 * token (8, sign flipped) | count, then each partition key value | 1                              a static row
 *                                                                | 2 | each clustering value's key  any other
 * </pre>
 *
 * The clustering values are kept beside the bytes, since equal values (1.0 and 1.00) have one key.
 */
public final class RowKey {
    private static final byte[][] NO_VALUES = {};
    private static final byte STATIC = 1;
    private static final byte CLUSTERED = 2;

    private final byte[] bytes;
    private final byte[][] clustering;

    /** From the parts of a key that was made earlier. */
    public RowKey(byte[] bytes, byte[][] clustering) {
        this.bytes = bytes;
        this.clustering = clustering;
    }

    /** Refuses a key that is too long, or that is empty unless it is a view's. */
    public static RowKey of(Table table, byte[][] partition, byte[][] clustering) {
        return new RowKey(clusteringPrefix(table, partitionPrefix(table, partition), clustering), clustering);
    }

    public static RowKey ofStatic(byte[] partitionPrefix) {
        return new RowKey(Bytes.concat(partitionPrefix, new byte[] {STATIC}), NO_VALUES);
    }

    /** What the keys of all of a partition's rows start with. Refuses what {@link #of} refuses. */
    public static byte[] partitionPrefix(Table table, byte[][] partition) {
        byte[] serialized = serialize(partition);
        if (serialized.length == 0 && !table.isView()) {
            throw ErrorCode.INVALID.exception("Key may not be empty");
        }
        checkLength(serialized.length);
        ByteWriter out = new ByteWriter(serialized.length + 20);
        out.writeLong(Murmur3.token(serialized) ^ Long.MIN_VALUE).writeVarint(partition.length);
        for (byte[] value : partition) {
            out.writeBytes(value);
        }
        return out.toArray();
    }

    /** What the keys of the partition's rows with these first clustering values start with. Never the static row's. */
    public static byte[] clusteringPrefix(Table table, byte[] partitionPrefix, byte[][] values) {
        ByteWriter out = new ByteWriter(partitionPrefix.length + 1 + 16 * values.length);
        out.writeRaw(partitionPrefix).writeByte(CLUSTERED);
        int length = 0;
        for (int i = 0; i < values.length; i++) {
            length += values[i].length;
            checkLength(length);
            Column column = table.clustering().get(i);
            int start = out.size();
            KeyEncoding.write(out, column.type(), values[i]);
            if (column.descending()) {
                out.invertFrom(start);
            }
        }
        return out.toArray();
    }

    /** A partition key as Cassandra hashes it. */
    public static byte[] serialize(byte[][] partition) {
        if (partition.length == 1) {
            return partition[0];
        }
        ByteWriter out = new ByteWriter();
        for (byte[] value : partition) {
            out.writeShort(value.length).writeRaw(value).writeByte(0);
        }
        return out.toArray();
    }

    private static void checkLength(int length) {
        if (length > Limits.KEY_BYTES) {
            throw ErrorCode.INVALID.exception(
                    "Key length of %d is longer than maximum of %d", length, Limits.KEY_BYTES);
        }
    }

    /** The token of a key or a partition prefix. */
    public static long token(byte[] key) {
        return Bytes.longAt(key, 0) ^ Long.MIN_VALUE;
    }

    /** Where the partition prefix ends, of the key that starts at {@code offset}. */
    public static int partitionEnd(byte[] key, int offset) {
        ByteReader in = new ByteReader(key, offset + Long.BYTES);
        for (int left = in.readVarint(); left > 0; left--) {
            in.skip(in.readVarint() - 1);
        }
        return in.position();
    }

    public static boolean isStatic(byte[] key) {
        return key[partitionEnd(key, 0)] == STATIC;
    }

    public static RowKey read(ByteReader in) {
        return new RowKey(in.readBytes(), readClustering(in));
    }

    public static byte[][] readClustering(ByteReader in) {
        int count = in.readCount();
        byte[][] values = count == 0 ? NO_VALUES : new byte[count][];
        for (int i = 0; i < count; i++) {
            values[i] = in.readBytes();
        }
        return values;
    }

    public void write(ByteWriter out) {
        writeClustering(out.writeBytes(bytes));
    }

    public void writeClustering(ByteWriter out) {
        out.writeVarint(clustering.length);
        for (byte[] value : clustering) {
            out.writeBytes(value);
        }
    }

    public byte[] bytes() {
        return bytes;
    }

    public long token() {
        return token(bytes);
    }

    public boolean isStatic() {
        return clustering.length == 0 && isStatic(bytes);
    }

    public byte[] partitionPrefix() {
        return Arrays.copyOf(bytes, partitionEnd(bytes, 0));
    }

    public boolean inSamePartition(RowKey other) {
        int end = partitionEnd(bytes, 0);
        return other.bytes.length > end && Arrays.equals(bytes, 0, end, other.bytes, 0, end);
    }

    public byte[] partitionValue(int position) {
        ByteReader in = new ByteReader(bytes, Long.BYTES);
        in.readVarint();
        for (int i = 0; i < position; i++) {
            in.skip(in.readVarint() - 1);
        }
        return in.readBytes();
    }

    /** Null for a static row. */
    public byte @Nullable [] clusteringValue(int position) {
        return position < clustering.length ? clustering[position] : null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RowKey key && Arrays.equals(bytes, key.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return HexFormat.of().formatHex(bytes);
    }
}
