package io.manto.storage.layout;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import io.manto.core.key.RowKey;
import io.manto.core.row.Cell;
import io.manto.core.row.Row;
import io.manto.core.row.RowCodec;

/**
 * A row as a value in the store. Its first bytes let a lookup pass over a dead row, and a merge drop one, undecoded:
 *
 * <pre>
 * 1                                        | clustering values | cells   a row with a live cell
 * 0 | when its last tombstone was made (8) | clustering values | cells   a row of tombstones
 * </pre>
 */
public final class StoredRow {
    private StoredRow() {}

    /** Leaves the stored form in {@code scratch}, whatever that held, and returns a copy. */
    public static byte[] encode(Row row, ByteWriter scratch) {
        boolean live = row.hasLiveCells();
        scratch.truncate(0).writeBoolean(live);
        if (!live) {
            long lastMade = 0;
            for (Cell cell : row.cells()) {
                lastMade = Math.max(lastMade, cell.deadline());
            }
            scratch.writeLong(lastMade);
        }
        row.key().writeClustering(scratch);
        RowCodec.writeCells(scratch, row.cells());
        return scratch.toArray();
    }

    public static Row decode(byte[] rowKey, byte[] value) {
        ByteReader in = new ByteReader(value, hasLiveCells(value) ? 1 : 1 + Long.BYTES);
        return new Row(new RowKey(rowKey, RowKey.readClustering(in)), RowCodec.readCells(in));
    }

    /** The cells may all be of dropped columns, so {@link Row#isLive} has the last word. */
    public static boolean hasLiveCells(byte[] value) {
        return value[0] != 0;
    }

    static long lastTombstoneMade(byte[] value) {
        return Bytes.longAt(value, 1);
    }
}
