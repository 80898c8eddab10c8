package io.manto.gateway.protocol;

import com.datastax.oss.protocol.internal.ProtocolConstants;
import io.netty.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/** The start of a request's frame. The length is that of the body. */
record Header(int version, int flags, int stream, int opcode, int length) {
    static final int BYTES = 9;
    static final int VERSION = ProtocolConstants.Version.V4;

    /** Null until enough has arrived. Versions 1 and 2 have a stream id of one byte. */
    static @Nullable Header read(ByteBuf in) {
        if (in.readableBytes() < BYTES - 1) {
            return null;
        }
        int version = in.getUnsignedByte(in.readerIndex());
        boolean narrow = version <= 2;
        if (!narrow && in.readableBytes() < BYTES) {
            return null;
        }
        return new Header(
                in.readUnsignedByte(),
                in.readUnsignedByte(),
                narrow ? in.readByte() : in.readShort(),
                in.readUnsignedByte(),
                in.readInt());
    }

    boolean has(int flag) {
        return (flags & flag) != 0;
    }
}
