package io.manto.storage.store;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The sorted slots of some keys of the write buffer. A slot is four bytes of its key's head and the reference of its
 * newest entry, so a search rarely leaves this array.
 *
 * <p>The writer changes slots in place under a sequence lock, and readers work on a {@link #copy}. A leaf that has been
 * rebuilt is never changed again, and still holds all that the readers of an older root may see.
 */
final class Leaf extends TreeNode {
    static final int CAPACITY = 64;
    static final int MEMORY_BYTES = CAPACITY * Long.BYTES + 96;

    private static final int MAX_CANCELLED = 16;
    private static final long HEAD_MASK = -1L << Integer.SIZE;

    private final long[] slots;
    private int size;
    private int cancelled;
    /** Odd while the writer is changing slots. Ordered by fences, which cost less than a volatile write. */
    private int sequence;

    Leaf(byte[] lower, byte @Nullable [] upper) {
        this(lower, upper, Keys.sharedBetween(lower, upper), new long[CAPACITY], 0);
    }

    private Leaf(byte[] lower, byte @Nullable [] upper, int prefixLength, long[] slots, int size) {
        super(lower, upper, prefixLength);
        this.slots = slots;
        this.size = size;
    }

    /** The leaf at one moment. Other threads than the writer's get no more than a rough size without it. */
    Leaf copy() {
        while (true) {
            int before = sequence;
            VarHandle.acquireFence();
            long[] copied = Arrays.copyOf(slots, size);
            VarHandle.acquireFence();
            if ((before & 1) == 0 && before == sequence) {
                return new Leaf(lower, upper, prefixLength, copied, copied.length);
            }
            LockSupport.parkNanos(1); // The writer may have lost its processor in mid-change.
        }
    }

    int size() {
        return size;
    }

    int entry(int position) {
        return (int) slots[position];
    }

    /** The key's position or, if it is absent, the complement of where it belongs. */
    int search(byte[] key, Arena arena) {
        long head = Keys.head(key, prefixLength, key.length) & HEAD_MASK;
        int low = 0;
        int high = size - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            long other = slots[middle] & HEAD_MASK;
            int order = other == head ? arena.compareKey(entry(middle), key) : Long.compare(other, head);
            if (order == 0) {
                return middle;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return ~low;
    }

    /** The position of the first key at or above this one. */
    int ceiling(byte[] key, Arena arena) {
        int position = search(key, arena);
        return position < 0 ? ~position : position;
    }

    void insert(int position, byte[] key, int entry) {
        long slot = slot(Keys.head(key, prefixLength, key.length), entry);
        step();
        System.arraycopy(slots, position, slots, position + 1, size - position);
        slots[position] = slot;
        size++;
        step();
    }

    void replace(int position, int entry, boolean isCancelled) {
        step();
        slots[position] = slot(slots[position], entry);
        step();
        cancelled += isCancelled ? 1 : 0;
    }

    private void step() {
        VarHandle.releaseFence();
        sequence++;
        VarHandle.releaseFence();
    }

    boolean needsRebuild() {
        return size == CAPACITY || cancelled == MAX_CANCELLED;
    }

    @Override
    int leafCount() {
        return 1;
    }

    @Override
    Replacement rebuild(byte[] key, Arena arena) {
        long[] kept = new long[size];
        int count = 0;
        for (int i = 0; i < size; i++) {
            if (cancelled == 0 || arena.flags(entry(i)) != Flags.CANCELLED) {
                kept[count++] = slots[i];
            }
        }
        if (count <= CAPACITY - MAX_CANCELLED) {
            return new Replacement(part(lower, upper, kept, 0, count, arena), null);
        }
        int half = count / 2;
        byte[] below = arena.key((int) kept[half - 1]);
        byte[] above = arena.key((int) kept[half]);
        byte[] separator = Keys.separator(below, below.length, above, above.length);
        return new Replacement(
                part(lower, separator, kept, 0, half, arena), part(separator, upper, kept, half, count, arena));
    }

    private Leaf part(byte[] from, byte @Nullable [] to, long[] kept, int start, int end, Arena arena) {
        Leaf part = new Leaf(from, to);
        for (int i = start; i < end; i++) {
            int entry = (int) kept[i];
            part.slots[part.size++] =
                    part.prefixLength == prefixLength ? kept[i] : slot(arena.head(entry, part.prefixLength), entry);
        }
        return part;
    }

    private static long slot(long head, int entry) {
        return (head & HEAD_MASK) | entry;
    }
}
