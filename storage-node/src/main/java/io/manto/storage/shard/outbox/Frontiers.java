package io.manto.storage.shard.outbox;

import io.manto.core.command.Footprint;
import io.manto.core.schema.Schema;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * The last entry of an outbox that has touched each {@link Footprint}, so that a read waits only for the delivery of changes
 * to its own partition or term. Footprints share slots, which only makes a read wait longer than it must. The applier
 * writes, and any thread may ask.
 */
public final class Frontiers {
    /** Many times the changes that wait while delivery keeps up. A power of two. */
    private static final int SLOTS = 1 << 15;

    private final Map<Integer, Frontier> byStorageId = new ConcurrentHashMap<>();
    private @Nullable AtomicLongArray slots;

    /** Those of one view or global index. */
    public static final class Frontier {
        private final int storageId;
        private final AtomicLongArray slots;
        /** Any entry up to this may have touched anything. */
        private volatile long floor;

        private Frontier(int storageId, AtomicLongArray slots, long floor) {
            this.storageId = storageId;
            this.slots = slots;
            this.floor = floor;
        }

        /** The token is that of a view's partition, or of an index's term. */
        public void touch(long token, long sequence) {
            slots.setRelease(slotOf(Footprint.ofPartition(storageId, token)), sequence);
            slots.setRelease(slotOf(Footprint.ofAll(storageId)), sequence);
        }

        public void touchAll(long sequence) {
            floor = sequence;
        }
    }

    /** Nothing is known of the entries up to {@code last}: a restart forgets what they touched. */
    Frontier track(int storageId, long last) {
        AtomicLongArray shared = slots == null ? new AtomicLongArray(SLOTS) : slots;
        slots = shared;
        return byStorageId.computeIfAbsent(storageId, id -> new Frontier(id, shared, last));
    }

    /** No entry with a higher sequence has touched the footprint. */
    long of(int storageId, int footprint) {
        Frontier frontier = byStorageId.get(storageId);
        return frontier == null || footprint == Footprint.EVERYTHING
                ? Long.MAX_VALUE
                : Math.max(frontier.floor, frontier.slots.get(slotOf(footprint)));
    }

    void forgetRetired(Schema schema) {
        byStorageId.keySet().removeIf(storageId -> schema.findByStorageId(storageId) == null);
    }

    private static int slotOf(int footprint) {
        return Footprint.slotOf(footprint, SLOTS);
    }
}
