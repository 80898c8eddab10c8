package io.manto.core.command;

import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Hashes of what a command can change, so that a read need not wait for commands that cannot change its answer. A table
 * goes by its id, and a view or global index by its storage id.
 */
public final class Footprint {
    /** The footprint of a command that can change any answer, and of a read that depends on every command. */
    public static final int EVERYTHING = 0;

    private Footprint() {}

    public static int ofAll(int id) {
        return ofPartition(id, 0);
    }

    public static int ofPartition(int id, long token) {
        return Long.hashCode(token + id * 0x9E3779B97F4A7C15L) | 1;
    }

    /** Of a read of these ascending ranges, of which there is at least one. */
    public static int ofRanges(int id, List<KeyRange> ranges) {
        byte[] start = ranges.get(0).start();
        return Arrays.mismatch(start, ranges.get(ranges.size() - 1).end()) >= Long.BYTES && start.length >= Long.BYTES
                ? ofPartition(id, RowKey.token(start))
                : ofAll(id);
    }

    /** Its place in a table whose size is a power of two. */
    public static int slotOf(int footprint, int slots) {
        return (footprint >>> 1) & (slots - 1);
    }

    /** Gives each changed partition, and the table, view or index that it is in. */
    public static void forEach(Command command, IntConsumer sink) {
        if (command instanceof Command.Write write) {
            forEach(write.mutations(), sink);
        } else if (command instanceof Command.Deliver deliver) {
            deliver.parcels().forEach(parcel -> forEach(parcel.write(), sink));
        } else if (!leavesRowsAlone(command)) {
            sink.accept(EVERYTHING);
        }
    }

    /** A read looks for itself whether a schema version, an expiry or a build is due. */
    private static boolean leavesRowsAlone(Command command) {
        return command instanceof Command.Tick
                || command instanceof Command.Trim
                || command instanceof Command.Build
                || command instanceof Command.Pin
                || command instanceof Command.PlaceBookmarks;
    }

    private static void forEach(DerivedWrite write, IntConsumer sink) {
        if (write instanceof DerivedWrite.PutRow put) {
            touch(put.storageId(), put.row().key().token(), sink);
        } else if (write instanceof DerivedWrite.DeleteRow delete) {
            touch(delete.storageId(), RowKey.token(delete.rowKey()), sink);
        } else if (write instanceof DerivedWrite.Contribution contribution) {
            touch(contribution.storageId(), contribution.group().token(), sink);
        } else if (write instanceof DerivedWrite.IndexEntry entry) {
            sink.accept(ofAll(entry.storageId()));
        } else if (write instanceof DerivedWrite.Mutations batch) {
            forEach(batch.mutations(), sink);
        } else if (write instanceof DerivedWrite.Ingested ingested) {
            forEach(ingested.mutations(), sink);
        } else {
            sink.accept(EVERYTHING);
        }
    }

    private static void forEach(List<Mutation> mutations, IntConsumer sink) {
        for (int i = 0; i < mutations.size(); i++) {
            touch(mutations.get(i).tableId(), mutations.get(i).token(), sink);
        }
    }

    private static void touch(int id, long token, IntConsumer sink) {
        sink.accept(ofAll(id));
        sink.accept(ofPartition(id, token));
    }
}
