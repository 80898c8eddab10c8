package io.manto.storage.layout;

import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import io.manto.core.key.KeyRange;
import java.util.Arrays;

/**
 * The entries of one {@link Area} of one storage id. Their keys start with the id (two bytes, or from 32,768 on four with
 * the top bit set) and the area, so all that a storage id holds is one range.
 */
public final class Section {
    /** The storage id under which the shard keeps what belongs to no table. */
    public static final int SHARD = 0;

    private final byte[] prefix;

    public Section(int storageId, Area area) {
        prefix = Bytes.concat(firstKey(storageId), new byte[] {area.code()});
    }

    /** All of the storage id's keys are from this up to the next id's. */
    public static byte[] firstKey(int storageId) {
        ByteWriter out = new ByteWriter(Integer.BYTES);
        return (storageId <= Short.MAX_VALUE ? out.writeShort(storageId) : out.writeInt(storageId | Integer.MIN_VALUE))
                .toArray();
    }

    static int storageIdOf(byte[] key) {
        return key[0] >= 0 ? key[0] << 8 | (key[1] & 0xFF) : Bytes.intAt(key, 0) & Integer.MAX_VALUE;
    }

    static int prefixLengthOf(byte[] key) {
        return (key[0] >= 0 ? Short.BYTES : Integer.BYTES) + 1;
    }

    public static boolean isIn(Area area, byte[] key) {
        return key[prefixLengthOf(key) - 1] == area.code();
    }

    /** What all of its keys start with. */
    public byte[] prefix() {
        return prefix;
    }

    /** The least key above all of its keys. */
    public byte[] end() {
        return KeyRange.after(prefix);
    }

    /** The store's key for a row key, a partition prefix, a bound or whatever else the area is keyed by. */
    public byte[] key(byte[] suffix) {
        return Bytes.concat(prefix, suffix);
    }

    /** A key to be completed. */
    public ByteWriter newKey() {
        return new ByteWriter().writeRaw(prefix);
    }

    /** The reverse of {@link #key}, for the key in the first {@code length} bytes. */
    public byte[] suffix(byte[] key, int length) {
        return Arrays.copyOfRange(key, prefix.length, length);
    }
}
