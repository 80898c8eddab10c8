package io.manto.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A growing byte array. Fixed-width numbers are big-endian, so that they sort; {@link ByteReader} reads it back. */
public final class ByteWriter {
    private byte[] bytes;
    private int size;

    public ByteWriter() {
        this(64);
    }

    public ByteWriter(int capacity) {
        bytes = new byte[capacity];
    }

    public ByteWriter writeByte(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
        return this;
    }

    public ByteWriter writeBoolean(boolean value) {
        return writeByte(value ? 1 : 0);
    }

    public ByteWriter writeShort(int value) {
        return writeByte(value >>> 8).writeByte(value);
    }

    public ByteWriter writeInt(int value) {
        reserve(Integer.BYTES);
        Bytes.INT.set(bytes, size, value);
        size += Integer.BYTES;
        return this;
    }

    public ByteWriter writeLong(long value) {
        reserve(Long.BYTES);
        Bytes.LONG.set(bytes, size, value);
        size += Long.BYTES;
        return this;
    }

    public ByteWriter writeUuid(UUID value) {
        return writeLong(value.getMostSignificantBits()).writeLong(value.getLeastSignificantBits());
    }

    /** Seven bits to a byte: short for small numbers that are not negative. */
    public ByteWriter writeVarint(long value) {
        reserve(10);
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
        return this;
    }

    /** A varint that is short for small numbers of either sign. */
    public ByteWriter writeSignedVarint(long value) {
        return writeVarint(value << 1 ^ value >> 63);
    }

    /** The bytes alone, with no length. */
    public ByteWriter writeRaw(byte[] value) {
        return writeRaw(value, 0, value.length);
    }

    public ByteWriter writeRaw(byte[] value, int offset, int length) {
        reserve(length);
        System.arraycopy(value, offset, bytes, size, length);
        size += length;
        return this;
    }

    /** A length, or the mark of null, and then the bytes. */
    public ByteWriter writeBytes(byte @Nullable [] value) {
        return value == null ? writeVarint(0) : writeVarint(value.length + 1L).writeRaw(value);
    }

    public ByteWriter writeString(@Nullable String value) {
        return writeBytes(value == null ? null : value.getBytes(UTF_8));
    }

    public <T extends @Nullable Object> ByteWriter writeList(
            Collection<T> elements, BiConsumer<ByteWriter, T> writeElement) {
        writeVarint(elements.size());
        for (T element : elements) {
            writeElement.accept(this, element);
        }
        return this;
    }

    public <T> ByteWriter writeMap(Map<String, T> entries, BiConsumer<ByteWriter, T> writeValue) {
        return writeList(
                entries.entrySet(),
                (out, entry) -> writeValue.accept(out.writeString(entry.getKey()), entry.getValue()));
    }

    /** By position, so an enum that is stored takes new constants only at its end. */
    public ByteWriter writeEnum(Enum<?> constant) {
        return writeByte(constant.ordinal());
    }

    /** Complements every byte from {@code start} on, which reverses the order of a self-delimiting key. */
    public void invertFrom(int start) {
        for (int i = start; i < size; i++) {
            bytes[i] = (byte) ~bytes[i];
        }
    }

    public int size() {
        return size;
    }

    /** Forgets all but the first {@code length} bytes. */
    public ByteWriter truncate(int length) {
        size = length;
        return this;
    }

    /** The array itself, whose first {@link #size} bytes are what was written. Good until the next write. */
    public byte[] buffer() {
        return bytes;
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), bytes.length * 2));
        }
    }
}
