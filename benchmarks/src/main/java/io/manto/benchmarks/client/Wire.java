package io.manto.benchmarks.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.protocol.internal.ProtocolConstants.Opcode;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;

/**
 * Native protocol v4 frames on a socket. A driver costs more CPU a request than the server under test, and on a small
 * machine would be what is measured.
 */
public final class Wire implements AutoCloseable {
    private static final int VERSION = 4;
    private static final int HAS_WARNINGS = 8;
    private static final short QUORUM = 4;
    private static final byte VALUES_PAGED_WITHOUT_METADATA = 1 | 2 | 4;
    private static final int PAGE_ROWS = 5000;

    private final Socket socket;
    private final DataInputStream in;
    private final DataOutputStream out;
    private final ByteBuffer request = ByteBuffer.allocate(1 << 20);

    record Frame(int stream, ByteBuffer body) {}

    /** The server's answer to one request. The connection is still good. */
    static final class ErrorReply extends IOException {
        private static final long serialVersionUID = 1;

        final int stream;
        final int code;

        ErrorReply(int stream, int code, String message) {
            super("Error 0x%04x: %s".formatted(code, message));
            this.stream = stream;
            this.code = code;
        }
    }

    public Wire(Endpoint endpoint) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), endpoint.cqlPort());
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(120_000);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream(), 1 << 18));
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream(), 1 << 16));
        request.clear().putShort((short) 1);
        putShortBytes("CQL_VERSION".getBytes(UTF_8));
        putShortBytes("3.0.0".getBytes(UTF_8));
        send(0, Opcode.STARTUP);
        receive();
    }

    /** Runs a statement and waits for it. */
    public void run(String cql) throws IOException {
        query(0, cql);
        receive();
    }

    void query(int stream, String cql) throws IOException {
        request.clear();
        put(cql);
        request.putShort(QUORUM).put((byte) 0);
        send(stream, Opcode.QUERY);
    }

    byte[] prepare(String cql) throws IOException {
        request.clear();
        put(cql);
        send(0, Opcode.PREPARE);
        ByteBuffer body = receive().body();
        body.getInt();
        return shortBytes(body);
    }

    void execute(int stream, byte[] id, Object[] values) throws IOException {
        request.clear();
        putShortBytes(id);
        request.putShort(QUORUM).put(VALUES_PAGED_WITHOUT_METADATA).putShort((short) values.length);
        for (Object value : values) {
            put(value);
        }
        request.putInt(PAGE_ROWS);
        send(stream, Opcode.EXECUTE);
    }

    /** Requests are flushed only when no reply is waiting. */
    Frame receive() throws IOException {
        if (in.available() == 0) {
            out.flush();
        }
        in.readByte();
        int flags = in.readByte();
        int stream = in.readShort();
        int opcode = in.readByte();
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        ByteBuffer body = ByteBuffer.wrap(bytes);
        for (int warnings = (flags & HAS_WARNINGS) == 0 ? 0 : body.getShort(); warnings > 0; warnings--) {
            shortBytes(body);
        }
        if (opcode == Opcode.ERROR) {
            throw new ErrorReply(stream, body.getInt(), new String(shortBytes(body), UTF_8));
        }
        return new Frame(stream, body);
    }

    static byte[] shortBytes(ByteBuffer body) {
        byte[] bytes = new byte[Short.toUnsignedInt(body.getShort())];
        body.get(bytes);
        return bytes;
    }

    private void putShortBytes(byte[] bytes) {
        request.putShort((short) bytes.length).put(bytes);
    }

    private void put(Object value) {
        if (value instanceof Long number) {
            request.putInt(Long.BYTES).putLong(number);
        } else if (value instanceof Integer number) {
            request.putInt(Integer.BYTES).putInt(number);
        } else {
            byte[] bytes = ((String) value).getBytes(UTF_8);
            request.putInt(bytes.length).put(bytes);
        }
    }

    private void send(int stream, int opcode) throws IOException {
        out.writeShort(VERSION << 8);
        out.writeShort(stream);
        out.writeByte(opcode);
        out.writeInt(request.position());
        out.write(request.array(), 0, request.position());
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
