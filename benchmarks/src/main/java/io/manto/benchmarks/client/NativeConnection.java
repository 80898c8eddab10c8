package io.manto.benchmarks.client;

import com.datastax.oss.protocol.internal.ProtocolConstants.ResultKind;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The native protocol, without a driver. */
final class NativeConnection implements Connection {
    private static final int ONE_TABLE = 1;
    private static final int MORE_PAGES = 2;
    private static final int NO_METADATA = 4;

    private final Wire wire;
    private final boolean prepared;
    private final List<byte[]> ids = new ArrayList<>();
    private final List<List<String>> textsBetweenMarkers = new ArrayList<>();

    NativeConnection(Endpoint endpoint, String keyspace, boolean prepared) throws IOException {
        this.wire = new Wire(endpoint);
        this.prepared = prepared;
        wire.run("USE " + keyspace);
    }

    @Override
    public int prepare(String cql) throws IOException {
        ids.add(wire.prepare(cql));
        textsBetweenMarkers.add(Splitter.on('?').splitToList(cql));
        return ids.size() - 1;
    }

    @Override
    public void send(int slot, int statement, Object[] values) throws IOException {
        if (prepared) {
            wire.execute(slot, ids.get(statement), values);
            return;
        }
        List<String> texts = textsBetweenMarkers.get(statement);
        StringBuilder cql = new StringBuilder(texts.get(0));
        for (int i = 0; i < values.length; i++) {
            cql.append(values[i] instanceof String text ? "'" + text.replace("'", "''") + "'" : values[i])
                    .append(texts.get(i + 1));
        }
        wire.query(slot, cql.toString());
    }

    @Override
    public Reply receive() throws IOException {
        Wire.Frame frame = wire.receive();
        ByteBuffer body = frame.body();
        return new Reply(frame.stream(), body.getInt() == ResultKind.ROWS ? firstColumn(body) : new long[0]);
    }

    private static long[] firstColumn(ByteBuffer body) {
        int flags = body.getInt();
        int columns = body.getInt();
        if ((flags & MORE_PAGES) != 0) {
            skipValue(body);
        }
        for (int column = 0; column < columns && (flags & NO_METADATA) == 0; column++) {
            for (int names = column == 0 || (flags & ONE_TABLE) == 0 ? 3 : 1; names > 0; names--) {
                Wire.shortBytes(body);
            }
            body.getShort(); // The workloads select scalars alone, whose types are one number.
        }
        long[] first = new long[body.getInt()];
        for (int row = 0; row < first.length; row++) {
            first[row] = body.getInt() == 1 ? body.get() : body.getLong();
            for (int column = 1; column < columns; column++) {
                skipValue(body);
            }
        }
        return first;
    }

    private static void skipValue(ByteBuffer body) {
        int length = Math.max(0, body.getInt());
        body.position(body.position() + length);
    }

    @Override
    public void close() throws IOException {
        wire.close();
    }
}
