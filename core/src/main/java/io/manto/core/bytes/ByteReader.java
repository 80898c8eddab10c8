package io.manto.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads what {@link ByteWriter} wrote. Malformed input throws {@link IndexOutOfBoundsException}, and never allocates
 * more than its own size.
 */
public final class ByteReader {
    private final byte[] bytes;
    private int position;

    public ByteReader(byte[] bytes) {
        this(bytes, 0);
    }

    public ByteReader(byte[] bytes, int position) {
        this.bytes = bytes;
        this.position = position;
    }

    /** The next byte, unsigned. */
    public int readByte() {
        return bytes[position++] & 0xFF;
    }

    public boolean readBoolean() {
        return readByte() != 0;
    }

    public int readInt() {
        return Bytes.intAt(bytes, skip(Integer.BYTES));
    }

    public long readLong() {
        return Bytes.longAt(bytes, skip(Long.BYTES));
    }

    public UUID readUuid() {
        return new UUID(readLong(), readLong());
    }

    public long readVarlong() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    public int readVarint() {
        return (int) readVarlong();
    }

    public long readSignedVarint() {
        long folded = readVarlong();
        return folded >>> 1 ^ -(folded & 1);
    }

    public byte[] readRaw(int length) {
        int start = skip(length);
        return Arrays.copyOfRange(bytes, start, start + length);
    }

    public byte[] readBytes() {
        return readRaw(readVarint() - 1);
    }

    public byte @Nullable [] readNullableBytes() {
        int length = readVarint() - 1;
        return length == -1 ? null : readRaw(length);
    }

    public String readString() {
        return new String(readBytes(), UTF_8);
    }

    public @Nullable String readNullableString() {
        byte[] value = readNullableBytes();
        return value == null ? null : new String(value, UTF_8);
    }

    /** A count of things that take a byte or more each. */
    public int readCount() {
        int count = readVarint();
        Objects.checkFromIndexSize(position, count, bytes.length);
        return count;
    }

    public <T extends @Nullable Object> List<T> readList(Function<ByteReader, T> readElement) {
        int count = readCount();
        List<T> elements = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            elements.add(readElement.apply(this));
        }
        return elements;
    }

    public <T> Map<String, T> readMap(Function<ByteReader, T> readValue) {
        Map<String, T> entries = new LinkedHashMap<>();
        for (int left = readCount(); left > 0; left--) {
            entries.put(readString(), readValue.apply(this));
        }
        return entries;
    }

    public <E extends Enum<E>> E readEnum(Class<E> type) {
        return type.getEnumConstants()[readByte()];
    }

    public static IndexOutOfBoundsException unknownTag(String what, int tag) {
        return new IndexOutOfBoundsException("No kind of " + what + " has the tag " + tag);
    }

    /** Moves past {@code length} bytes, and returns where they start. */
    public int skip(int length) {
        int start = Objects.checkFromIndexSize(position, length, bytes.length);
        position += length;
        return start;
    }

    public int position() {
        return position;
    }

    public int remaining() {
        return bytes.length - position;
    }
}
