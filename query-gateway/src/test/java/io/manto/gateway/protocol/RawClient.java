package io.manto.gateway.protocol;

import com.datastax.oss.protocol.internal.Compressor;
import com.datastax.oss.protocol.internal.Frame;
import com.datastax.oss.protocol.internal.FrameCodec;
import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.ProtocolConstants.FrameFlag;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;

/** A client that can send any bytes. */
final class RawClient implements AutoCloseable {
    private static final FrameCodec<ByteBuf> CODEC = FrameCodec.defaultClient(Wire.CODEC, Compressor.none());

    private final Socket socket;
    private final DataInputStream in;

    boolean lastWasCompressed;

    RawClient(int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(60_000);
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    static byte[] frame(int stream, Message request) {
        return ByteBufUtil.getBytes(CODEC.encode(Frame.forRequest(4, stream, false, Frame.NO_PAYLOAD, request)));
    }

    static byte[] header(int version, int flags, int opcode, int length) {
        return ByteBufUtil.getBytes(Unpooled.buffer()
                .writeByte(version)
                .writeByte(flags)
                .writeShort(7)
                .writeByte(opcode)
                .writeInt(length));
    }

    void send(byte[]... parts) throws IOException {
        for (byte[] part : parts) {
            socket.getOutputStream().write(part);
        }
    }

    Message call(Message request) throws IOException {
        send(frame(1, request));
        return receive().message;
    }

    Frame receive() throws IOException {
        ByteBuf header = Unpooled.buffer().writeLong(in.readLong()).writeByte(in.readByte());
        ByteBuf body = Unpooled.wrappedBuffer(in.readNBytes(header.getInt(5)));
        lastWasCompressed = (header.getByte(1) & FrameFlag.COMPRESSED) != 0;
        if (lastWasCompressed) {
            body = Lz4.decompress(body, Integer.MAX_VALUE);
            header.setByte(1, header.getByte(1) ^ FrameFlag.COMPRESSED).setInt(5, body.readableBytes());
        }
        return CODEC.decode(header.writeBytes(body));
    }

    boolean isClosedByServer() throws IOException {
        return in.read() < 0;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
