package io.manto.storage.store;

import org.jspecify.annotations.Nullable;

/** A write buffer as it was when {@code limit} was its newest entry. */
record BufferView(Arena arena, TreeNode root, int limit) {
    /** A tree that grows at random keeps its leaves about this full. */
    private static final int KEYS_PER_LEAF = Leaf.CAPACITY * 2 / 3;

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
        long leaves = (end == null ? root.leafCount() - 1 : leavesBefore(end)) - leavesBefore(start);
        long entries = leaves == 0 ? to - from : first.size() - from + (leaves - 1) * KEYS_PER_LEAF + to;
        if (entries <= 0) {
            return Estimate.NOTHING;
        }
        int sample = from < first.size() ? first.entry(from) : to > 0 ? last.entry(to - 1) : limit;
        return new Estimate(entries, entries * (arena.keyLength(sample) + arena.valueLength(sample)));
    }

    private int leavesBefore(byte[] key) {
        return root instanceof Branch branch ? branch.leavesBefore(key) : 0;
    }
}
