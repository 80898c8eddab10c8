package io.manto.gateway.protocol;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.error.ErrorCode.PROTOCOL;

import io.manto.core.error.MantoException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;

/** A compressed body: its plain length, then one LZ4 block. */
final class Lz4 {
    static final String NAME = "lz4";

    /** Plain Java with checked bounds, since the input comes from the network. */
    private static final LZ4Factory FACTORY = LZ4Factory.safeInstance();

    private static final int GREATEST_RATIO = 255;

    private Lz4() {}

    static ByteBuf decompress(ByteBuf body, int limit) {
        int length = Wire.CODEC.readInt(body);
        if (length > limit) {
            throw INVALID.exception(
                    "Request is too big: uncompressed length %d exceeds maximum allowed length %d", length, limit);
        }
        if (length < 0 || length > (long) GREATEST_RATIO * body.readableBytes()) {
            throw damaged();
        }
        byte[] plain = new byte[length];
        try {
            if (FACTORY.safeDecompressor().decompress(ByteBufUtil.getBytes(body), plain) != length) {
                throw damaged();
            }
        } catch (LZ4Exception | IndexOutOfBoundsException e) {
            throw damaged();
        }
        return Unpooled.wrappedBuffer(plain);
    }

    /** Replaces what the buffer holds from {@code start} on. */
    static void compressFrom(ByteBuf buffer, int start) {
        byte[] plain = ByteBufUtil.getBytes(buffer, start, buffer.writerIndex() - start);
        buffer.writerIndex(start)
                .writeInt(plain.length)
                .writeBytes(FACTORY.fastCompressor().compress(plain));
    }

    private static MantoException damaged() {
        return PROTOCOL.exception("The frame's body is not valid LZ4");
    }
}
