package io.manto.gateway.protocol;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.error.ErrorCode.PROTOCOL;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.protocol.internal.PrimitiveCodec;
import com.google.common.base.Utf8;
import io.manto.core.type.Values;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** The protocol's primitives on Netty's buffers. Each read checks its length first, so a bad one allocates nothing. */
final class Wire implements PrimitiveCodec<ByteBuf> {
    static final Wire CODEC = new Wire();

    private static final int NULL = -1;
    private static final int UNSET = -2;
    private static final int STRING_BYTES = 0xFFFF;

    private Wire() {}

    /** A bind value, which may be null or {@link Values#UNSET}. */
    static byte @Nullable [] readValue(ByteBuf in) {
        int length = CODEC.readInt(in);
        return switch (length) {
            case NULL -> null;
            case UNSET -> Values.UNSET;
            default -> take(in, length);
        };
    }

    @Override
    public byte readByte(ByteBuf in) {
        return require(in, Byte.BYTES).readByte();
    }

    @Override
    public int readUnsignedShort(ByteBuf in) {
        return require(in, Short.BYTES).readUnsignedShort();
    }

    @Override
    public int readInt(ByteBuf in) {
        return require(in, Integer.BYTES).readInt();
    }

    @Override
    public int readInt(ByteBuf in, int offset) {
        return require(in, offset + Integer.BYTES).getInt(in.readerIndex() + offset);
    }

    @Override
    public long readLong(ByteBuf in) {
        return require(in, Long.BYTES).readLong();
    }

    @Override
    public InetAddress readInetAddr(ByteBuf in) {
        return Values.toInet(take(in, readByte(in)));
    }

    @Override
    public @Nullable ByteBuffer readBytes(ByteBuf in) {
        int length = readInt(in);
        return length < 0 ? null : ByteBuffer.wrap(take(in, length));
    }

    @Override
    public byte[] readShortBytes(ByteBuf in) {
        return take(in, readUnsignedShort(in));
    }

    @Override
    public String readString(ByteBuf in) {
        return toText(readShortBytes(in));
    }

    @Override
    public String readLongString(ByteBuf in) {
        return toText(take(in, readInt(in)));
    }

    @Override
    public ByteBuf readRetainedSlice(ByteBuf in, int length) {
        return require(in, length).readRetainedSlice(length);
    }

    @Override
    public void writeByte(byte value, ByteBuf out) {
        out.writeByte(value);
    }

    @Override
    public void writeUnsignedShort(int value, ByteBuf out) {
        out.writeShort(value);
    }

    @Override
    public void writeInt(int value, ByteBuf out) {
        out.writeInt(value);
    }

    @Override
    public void writeLong(long value, ByteBuf out) {
        out.writeLong(value);
    }

    @Override
    public void writeInetAddr(InetAddress address, ByteBuf out) {
        out.writeByte(address.getAddress().length).writeBytes(address.getAddress());
    }

    @Override
    public void writeString(String text, ByteBuf out) {
        writeShortBytes(text.getBytes(UTF_8), out);
    }

    @Override
    public void writeLongString(String text, ByteBuf out) {
        writeBytes(text.getBytes(UTF_8), out);
    }

    @Override
    public void writeBytes(@Nullable ByteBuffer bytes, ByteBuf out) {
        writeBytes(bytes == null ? null : ByteBufUtil.getBytes(Unpooled.wrappedBuffer(bytes)), out);
    }

    @Override
    public void writeBytes(byte @Nullable [] bytes, ByteBuf out) {
        if (bytes == null) {
            out.writeInt(NULL);
        } else {
            out.writeInt(bytes.length).writeBytes(bytes);
        }
    }

    @Override
    public void writeShortBytes(byte[] bytes, ByteBuf out) {
        if (bytes.length > STRING_BYTES) {
            throw INVALID.exception(
                    "A name of %d bytes is over the protocol's limit of %d", bytes.length, STRING_BYTES);
        }
        out.writeShort(bytes.length).writeBytes(bytes);
    }

    @Override
    public ByteBuf allocate(int size) {
        return Unpooled.buffer(size);
    }

    @Override
    public void release(ByteBuf buffer) {
        buffer.release();
    }

    @Override
    public int sizeOf(ByteBuf buffer) {
        return buffer.readableBytes();
    }

    @Override
    public ByteBuf concat(ByteBuf left, ByteBuf right) {
        return Unpooled.wrappedBuffer(left, right);
    }

    @Override
    public void markReaderIndex(ByteBuf buffer) {
        buffer.markReaderIndex();
    }

    @Override
    public void resetReaderIndex(ByteBuf buffer) {
        buffer.resetReaderIndex();
    }

    @Override
    public void updateCrc(ByteBuf buffer, CRC32 checksum) {
        checksum.update(buffer.nioBuffer());
    }

    private static ByteBuf require(ByteBuf in, int length) {
        if (length < 0 || length > in.readableBytes()) {
            throw PROTOCOL.exception(
                    "Malformed frame: a field of %d bytes, where %d are left", length, in.readableBytes());
        }
        return in;
    }

    private static byte[] take(ByteBuf in, int length) {
        require(in, length);
        byte[] bytes = new byte[length];
        in.readBytes(bytes);
        return bytes;
    }

    private static String toText(byte[] bytes) {
        if (!Utf8.isWellFormed(bytes)) {
            throw PROTOCOL.exception("Cannot decode string as UTF8");
        }
        return new String(bytes, UTF_8);
    }
}
