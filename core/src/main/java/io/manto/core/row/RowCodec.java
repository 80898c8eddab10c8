package io.manto.core.row;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.key.RowKey;
import java.util.ArrayList;
import java.util.List;

/**
 * The stored form of cells, in runs and in log records alike. After the count, each cell is its column id and three
 * flags in one varint, then what the flags announce, then its value. Cells mostly share a timestamp, so each is stored as
 * its distance from the one before.
 */
public final class RowCodec {
    private static final int HAS_PATH = 1;
    private static final int NEW_TIMESTAMP = 2;
    private static final int HAS_DEADLINE = 4;
    private static final int FLAG_BITS = 3;

    private RowCodec() {}

    public static void write(ByteWriter out, Row row) {
        row.key().write(out);
        writeCells(out, row.cells());
    }

    public static Row read(ByteReader in) {
        return new Row(RowKey.read(in), readCells(in));
    }

    public static void writeCells(ByteWriter out, List<Cell> cells) {
        out.writeVarint(cells.size());
        long timestamp = 0;
        for (int i = 0; i < cells.size(); i++) {
            Cell cell = cells.get(i);
            int flags = (cell.path() != null ? HAS_PATH : 0)
                    | (cell.timestamp() != timestamp ? NEW_TIMESTAMP : 0)
                    | (cell.deadline() != Cell.NEVER ? HAS_DEADLINE : 0);
            out.writeVarint((cell.columnId() - Cell.DELETION) << FLAG_BITS | flags);
            if ((flags & HAS_PATH) != 0) {
                out.writeBytes(cell.path());
            }
            if ((flags & NEW_TIMESTAMP) != 0) {
                out.writeSignedVarint(cell.timestamp() - timestamp);
                timestamp = cell.timestamp();
            }
            if ((flags & HAS_DEADLINE) != 0) {
                out.writeVarint(cell.ttl()).writeVarint(cell.deadline());
            }
            out.writeBytes(cell.value());
        }
    }

    public static List<Cell> readCells(ByteReader in) {
        int count = in.readCount();
        List<Cell> cells = new ArrayList<>(count);
        long timestamp = 0;
        for (int i = 0; i < count; i++) {
            int head = in.readVarint();
            byte[] path = (head & HAS_PATH) != 0 ? in.readBytes() : null;
            timestamp += (head & NEW_TIMESTAMP) != 0 ? in.readSignedVarint() : 0;
            int ttl = (head & HAS_DEADLINE) != 0 ? in.readVarint() : 0;
            long deadline = (head & HAS_DEADLINE) != 0 ? in.readVarlong() : Cell.NEVER;
            cells.add(new Cell(
                    (head >>> FLAG_BITS) + Cell.DELETION, path, in.readNullableBytes(), timestamp, ttl, deadline));
        }
        return cells;
    }
}
