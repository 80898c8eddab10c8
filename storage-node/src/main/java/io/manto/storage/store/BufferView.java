package io.manto.storage.store;

import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A write buffer as it was when {@code limit} was its newest entry, with the whole store's gaps at that moment. */
record BufferView(Arena arena, TreeNode root, int limit, Gaps gaps) {
    /** An estimate counts the keys of this many leaves, and takes the others to be like them. */
    private static final int COUNTED_LEAVES = 16;

    boolean isEmpty() {
        return limit == Arena.NONE;
    }

    /** The key's entry, or {@link Arena#NONE}. */
    int find(byte[] key) {
        if (isEmpty()) {
            return Arena.NONE;
        }
        Leaf leaf = root.leafFor(key).copy();
        int position = leaf.search(key, arena);
        return position < 0 ? Arena.NONE : arena.versionAt(leaf.entry(position), limit);
    }

    Estimate estimate(byte[] start, byte @Nullable [] end) {
        Leaf first = root.leafFor(start).copy();
        Leaf last = (end == null ? root.leafBelow(null) : root.leafFor(end)).copy();
        int from = first.ceiling(start, arena);
        int to = end == null ? last.size() : last.ceiling(end, arena);
        int leaves = (end == null ? root.leafCount() - 1 : leavesBefore(end)) - leavesBefore(start);
        long entries = leaves == 0 ? (long) to - from : first.size() - from + keysAfter(first, leaves - 1L) + to;
        if (entries <= 0) {
            return Estimate.NOTHING;
        }
        int sample = from < first.size() ? first.entry(from) : to > 0 ? last.entry(to - 1) : limit;
        return new Estimate(entries, entries * (arena.keyLength(sample) + arena.valueLength(sample)));
    }

    /** Offers this share of the range's entries, evenly spread. */
    void sample(byte[] start, byte[] end, double share, Consumer<LayerCursor> sink) {
        double due = 0.5;
        for (Leaf live = root.leafFor(start); live != null; live = leafAfter(live, end)) {
            Leaf leaf = live.copy();
            for (int position = (int) (due / share); position < leaf.size(); position = (int) (++due / share)) {
                BufferCursor cursor = new BufferCursor(this);
                if (cursor.seek(arena.key(leaf.entry(position)))) {
                    sink.accept(cursor);
                }
            }
            due -= leaf.size() * share;
        }
    }

    private long keysAfter(Leaf first, long leaves) {
        long keys = 0;
        int counted = 0;
        for (Leaf leaf = first; counted < Math.min(leaves, COUNTED_LEAVES) && leaf.upper != null; counted++) {
            leaf = root.leafFor(leaf.upper);
            keys += leaf.size();
        }
        return counted == 0 ? 0 : keys * leaves / counted;
    }

    private @Nullable Leaf leafAfter(Leaf leaf, byte[] end) {
        return leaf.upper == null || Arrays.compareUnsigned(leaf.upper, end) >= 0 ? null : root.leafFor(leaf.upper);
    }

    private int leavesBefore(byte[] key) {
        return root instanceof Branch branch ? branch.leavesBefore(key) : 0;
    }
}
