package io.manto.log;

import io.manto.core.command.Command;
import io.manto.core.command.Footprint;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.IntConsumer;

/**
 * Where in a shard's log each {@link Footprint} was last written by this process. Footprints share slots, which only makes
 * a read wait longer than it must. Records are noted one at a time and in order; any thread may ask.
 */
final class RecentWrites implements IntConsumer {
    private final AtomicLongArray ends;
    private volatile long endOfEverything;
    private long noting;

    /** Nothing is known of the records below {@code startOffset}. The number of slots is a power of two. */
    RecentWrites(int slots, long startOffset) {
        ends = new AtomicLongArray(slots);
        endOfEverything = startOffset;
    }

    /** Must come before the command is acknowledged. */
    void note(Command command, long offset) {
        noting = offset + 1;
        Footprint.forEach(command, this);
    }

    @Override
    public void accept(int footprint) {
        if (footprint == Footprint.EVERYTHING) {
            endOfEverything = noting;
        } else {
            ends.setRelease(slotOf(footprint), noting);
        }
    }

    long end(int footprint) {
        return Math.max(endOfEverything, ends.get(slotOf(footprint)));
    }

    private int slotOf(int footprint) {
        return Footprint.slotOf(footprint, ends.length());
    }
}
