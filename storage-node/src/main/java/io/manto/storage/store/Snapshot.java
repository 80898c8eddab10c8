package io.manto.storage.store;

import static com.google.common.base.Preconditions.checkState;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** The store at one moment, for one thread at a time. It holds files open: close it, and its cursors end with it. */
public final class Snapshot implements AutoCloseable {
    private final BufferView buffer;
    private final Layers layers;
    private final KeyShape shape;
    private boolean closed;

    /** Takes over one reference to the layers. */
    Snapshot(BufferView buffer, Layers layers, KeyShape shape) {
        this.buffer = buffer;
        this.layers = layers;
        this.shape = shape;
    }

    public byte @Nullable [] get(byte[] key) {
        checkOpen();
        for (int age = 0; age <= layers.frozen.size(); age++) {
            BufferView view = buffer(age);
            int entry = view.find(key);
            if (entry != Arena.NONE) {
                return Flags.isDeleted(view.arena().flags(entry))
                        ? null
                        : view.arena().value(entry);
            }
        }
        LayerCursor found = Run.findNewest(layers.runs, key, shape);
        return found == null || Flags.isDeleted(found.flags) ? null : found.value();
    }

    /** The entries of {@code [start, end)}; a null end is the end of the store. */
    public Cursor cursor(byte[] start, byte @Nullable [] end, boolean reverse) {
        List<LayerCursor> cursors = bufferCursors();
        for (Run run : layers.runs) {
            cursors.add(new RunCursor(run));
        }
        return new Cursor(this, cursors, start, end, reverse);
    }

    /** The entries whose keys start with any given bytes, in ascending order. */
    public Cursor startingWith(byte[] prefix) {
        return cursor(prefix, Keys.after(prefix), false);
    }

    /** As {@link #cursor}, for a range within one {@link KeyShape} prefix. Runs without that prefix are skipped. */
    public Cursor prefixCursor(byte[] prefix, byte[] start, byte @Nullable [] end, boolean reverse) {
        checkOpen();
        List<LayerCursor> cursors = bufferCursors();
        long hash = BloomFilter.hash(prefix, prefix.length);
        for (Run run : layers.runs) {
            if (BloomFilter.mayContain(run.filterFor(prefix), hash)) {
                cursors.add(new RunCursor(run));
            }
        }
        return new Cursor(this, cursors, start, end, reverse);
    }

    /**
     * Offers every key of {@code [start, end)} up to some {@linkplain KeyShape#rank rank}, chosen so that about {@code
     * count} or more rank above {@code floor}. Its cost follows that count, and not the size of the range. Keys come in
     * no order, as a reused array and a length. Some may come twice, or have been deleted.
     */
    public void sift(byte[] start, byte[] end, int floor, int count, ObjIntConsumer<byte[]> sink) {
        checkOpen();
        Sieve sieve = new Sieve(layers.runs, shape, start, end);
        int ceiling = sieve.ceiling(floor, count);
        sieve.siftRuns(ceiling, sink);
        bufferCursors().forEach(cursor -> sieve.siftBuffer(cursor, ceiling, sink));
    }

    /** Roughly what {@code [start, end)} holds, in a few microseconds. Overwritten entries count until merged. */
    public Estimate estimate(byte[] start, byte @Nullable [] end) {
        checkOpen();
        Estimate total = Estimate.NOTHING;
        if (end != null && Arrays.compareUnsigned(start, end) >= 0) {
            return total;
        }
        for (int age = 0; age <= layers.frozen.size(); age++) {
            total = buffer(age).isEmpty() ? total : total.plus(buffer(age).estimate(start, end));
        }
        for (Run run : layers.runs) {
            total = total.plus(run.estimate(start, end));
        }
        return total;
    }

    /** About {@code count} keys spread evenly over the entries that {@link #estimate} counts, tombstones apart. */
    public List<byte[]> sample(byte[] start, byte[] end, int count) {
        double share =
                (double) count / (double) Math.max(1, estimate(start, end).entries());
        List<byte[]> keys = new ArrayList<>();
        Consumer<LayerCursor> collect = entry -> {
            if (Flags.isListed(entry.flags) && entry.compareTo(start) >= 0 && entry.compareTo(end) < 0) {
                keys.add(Arrays.copyOf(entry.key, entry.keyLength));
            }
        };
        for (int age = 0; age <= layers.frozen.size(); age++) {
            buffer(age).sample(start, end, share, collect);
        }
        for (Run run : layers.runs) {
            run.sample(start, end, share, collect);
        }
        return keys;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            layers.release();
        }
    }

    /** A run may be unmapped once its last snapshot is closed, and touching it then would kill the process. */
    void checkOpen() {
        checkState(!closed, "The snapshot is closed");
    }

    Gaps gaps() {
        return buffer.gaps();
    }

    private BufferView buffer(int age) {
        return age == 0 ? buffer : layers.frozen.get(age - 1).view();
    }

    private List<LayerCursor> bufferCursors() {
        List<LayerCursor> cursors = new ArrayList<>();
        for (int age = 0; age <= layers.frozen.size(); age++) {
            if (!buffer(age).isEmpty()) {
                cursors.add(new BufferCursor(buffer(age)));
            }
        }
        return cursors;
    }
}
