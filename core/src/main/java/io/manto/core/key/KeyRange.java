package io.manto.core.key;

import static java.util.Arrays.compareUnsigned;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The keys from {@code start} up to, but without, {@code end}: of rows, or of an index's terms. */
public record KeyRange(byte[] start, byte[] end) {
    /** Above every row key and every term. */
    private static final byte[] END = HexFormat.of().parseHex("ff".repeat(11));

    public static final KeyRange ALL = new KeyRange(Bytes.EMPTY, END);

    /** The keys that start with {@code prefix}: a partition, a clustering prefix, one row, one term. */
    public static KeyRange prefixed(byte[] prefix) {
        return new KeyRange(prefix, after(prefix));
    }

    /** The rows whose tokens are from {@code first} to {@code last}, both included. */
    public static KeyRange tokens(long first, long last) {
        return new KeyRange(tokenPrefix(first), after(tokenPrefix(last)));
    }

    /** The least key above all that start with {@code prefix}. */
    public static byte[] after(byte[] prefix) {
        for (int i = prefix.length - 1; i >= 0; i--) {
            if (prefix[i] != (byte) 0xFF) {
                byte[] next = Arrays.copyOf(prefix, i + 1);
                next[i]++;
                return next;
            }
        }
        return END;
    }

    /** The least key above {@code key}. */
    public static byte[] successor(byte[] key) {
        return Arrays.copyOf(key, key.length + 1);
    }

    private static byte[] tokenPrefix(long token) {
        return new ByteWriter(Long.BYTES).writeLong(token ^ Long.MIN_VALUE).toArray();
    }

    public static KeyRange read(ByteReader in) {
        return new KeyRange(in.readBytes(), in.readBytes());
    }

    public void write(ByteWriter out) {
        out.writeBytes(start).writeBytes(end);
    }

    public boolean isEmpty() {
        return compareUnsigned(start, end) >= 0;
    }

    public boolean contains(byte[] key) {
        return compareUnsigned(start, key) <= 0 && compareUnsigned(key, end) < 0;
    }

    public KeyRange intersect(KeyRange other) {
        return new KeyRange(
                compareUnsigned(start, other.start) >= 0 ? start : other.start,
                compareUnsigned(end, other.end) <= 0 ? end : other.end);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KeyRange range && Arrays.equals(start, range.start) && Arrays.equals(end, range.end);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(start) + Arrays.hashCode(end);
    }
}
