package io.manto.storage.store;

import static java.util.Arrays.compareUnsigned;

import io.manto.core.key.KeyRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Ranges that hold many entries and none that a cursor would stop at, such as the consumed part of a queue. Cursors jump
 * over them, so tombstones are paid for once and not by every read until a merge drops them.
 *
 * <p>A cursor that has waded through such a range {@link #suspect}s it. The writer confirms that against its latest
 * state, and cuts a gap whenever it writes into it. Each version is immutable and goes with one view of the buffer. Gaps
 * change no answer, so they are not stored, and the oldest make way.
 */
final class Gaps {
    private static final int MOST_GAPS = 1024;
    private static final int MOST_SUSPECTS = 32;

    /** In order, and apart. */
    private final Gap[] gaps;

    private final Queue<KeyRange> suspects;
    private final long lastSerial;

    private record Gap(KeyRange range, long serial) {}

    Gaps() {
        this(new Gap[0], new LinkedBlockingQueue<>(MOST_SUSPECTS), 0);
    }

    private Gaps(Gap[] gaps, Queue<KeyRange> suspects, long lastSerial) {
        this.gaps = gaps;
        this.suspects = suspects;
        this.lastSerial = lastSerial;
    }

    /** The gap that the key lies in, if any. */
    @Nullable
    KeyRange around(byte[] key) {
        int position = positionOf(key);
        return position < 0 ? null : gaps[position].range();
    }

    /** Any thread may call this. If the writer has enough to do, it is not told. */
    void suspect(KeyRange range) {
        suspects.offer(range);
    }

    @Nullable
    KeyRange nextSuspect() {
        return suspects.poll();
    }

    /** With one more gap, which takes in those that it touches. */
    Gaps with(KeyRange range) {
        List<Gap> kept = new ArrayList<>(gaps.length + 1);
        byte[] start = range.start();
        byte[] end = range.end();
        int position = 0;
        for (Gap gap : gaps) {
            KeyRange other = gap.range();
            if (compareUnsigned(other.end(), start) < 0) {
                kept.add(position++, gap);
            } else if (compareUnsigned(other.start(), end) > 0) {
                kept.add(gap);
            } else {
                start = compareUnsigned(other.start(), start) < 0 ? other.start() : start;
                end = compareUnsigned(other.end(), end) > 0 ? other.end() : end;
            }
        }
        kept.add(position, new Gap(new KeyRange(start, end), lastSerial + 1));
        return limited(kept, lastSerial + 1);
    }

    /** With no gap over a key that is being written. */
    Gaps without(byte[] key) {
        int position = positionOf(key);
        if (position < 0) {
            return this;
        }
        Gap gap = gaps[position];
        List<Gap> kept = new ArrayList<>(Arrays.asList(gaps));
        kept.set(
                position,
                new Gap(new KeyRange(KeyRange.successor(key), gap.range().end()), gap.serial()));
        kept.add(position, new Gap(new KeyRange(gap.range().start(), key.clone()), gap.serial()));
        kept.subList(position, position + 2).removeIf(part -> part.range().isEmpty());
        return limited(kept, lastSerial);
    }

    private Gaps limited(List<Gap> kept, long serial) {
        if (kept.size() > MOST_GAPS) {
            kept.remove(Collections.min(kept, Comparator.comparingLong(Gap::serial)));
        }
        return new Gaps(kept.toArray(Gap[]::new), suspects, serial);
    }

    private int positionOf(byte[] key) {
        int low = 0;
        int high = gaps.length - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            if (compareUnsigned(gaps[middle].range().start(), key) <= 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return high >= 0 && compareUnsigned(key, gaps[high].range().end()) < 0 ? high : -1;
    }
}
