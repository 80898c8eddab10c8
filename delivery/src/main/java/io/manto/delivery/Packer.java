package io.manto.delivery;

import io.manto.core.bytes.ByteWriter;
import io.manto.core.command.DerivedWrite;
import io.manto.core.command.DerivedWriteCodec;
import io.manto.core.command.Parcel;
import io.manto.core.row.Cell;
import io.manto.core.row.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Marks the writes of items, and cuts up those that are too large. The same items always give the same shipments. */
public final class Packer implements Writes {
    static final int FRAGMENT_BYTES = 1 << 20;

    /** More than the lengths, tags and numbers of a parcel or a cell take. */
    private static final int OVERHEAD_BYTES = 48;

    private final List<Shipment> shipments = new ArrayList<>();
    private long sequence;
    private long schemaVersion;
    private int ordinal;

    private Packer() {}

    public static <T> List<Shipment> pack(List<Origin.Item<T>> items, Mapper<T> mapper) {
        Packer packer = new Packer();
        for (Origin.Item<T> item : items) {
            packer.sequence = item.sequence();
            packer.schemaVersion = item.schema().version();
            packer.ordinal = 0;
            mapper.map(item.schema(), item.value(), packer);
        }
        return packer.shipments;
    }

    @Override
    public void send(int shard, DerivedWrite write) {
        long bytes = weigh(write);
        if (bytes <= FRAGMENT_BYTES) {
            ship(shard, write, (int) bytes);
            return;
        }
        byte[] whole = encode(write).toArray();
        for (int start = 0; start < whole.length; start += FRAGMENT_BYTES) {
            int end = Math.min(whole.length, start + FRAGMENT_BYTES);
            byte[] piece = Arrays.copyOfRange(whole, start, end);
            ship(shard, new DerivedWrite.Fragment(piece, end == whole.length), piece.length);
        }
    }

    private void ship(int shard, DerivedWrite write, int bytes) {
        shipments.add(
                new Shipment(shard, schemaVersion, new Parcel(sequence, ordinal++, write), bytes + OVERHEAD_BYTES));
    }

    /** The commonest writes are weighed without being encoded, since the log encodes them anyway. */
    private static long weigh(DerivedWrite write) {
        if (write instanceof DerivedWrite.PutRow put) {
            return weigh(put.row());
        }
        if (write instanceof DerivedWrite.Encoded encoded) {
            return encoded.bytes().length;
        }
        if (write instanceof DerivedWrite.DeleteRow delete) {
            return delete.rowKey().length;
        }
        if (write instanceof DerivedWrite.IndexEntry entry) {
            return (long) entry.term().length + entry.rowKey().length;
        }
        return encode(write).size();
    }

    /** More than the row takes when encoded, and about what it takes in memory. */
    public static long weigh(@Nullable Row row) {
        if (row == null) {
            return 0;
        }
        // The clustering values are written beside the key's bytes.
        long bytes = 2L * row.key().bytes().length;
        List<Cell> cells = row.cells();
        for (int i = 0; i < cells.size(); i++) {
            bytes += OVERHEAD_BYTES
                    + length(cells.get(i).path())
                    + length(cells.get(i).value());
        }
        return bytes;
    }

    private static int length(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }

    private static ByteWriter encode(DerivedWrite write) {
        ByteWriter out = new ByteWriter();
        DerivedWriteCodec.write(out, write);
        return out;
    }
}
