package io.manto.storage.store;

import io.manto.core.bytes.Bytes;
import io.manto.core.key.KeyRange;

/** The newest writes: a B-tree over an arena, with every version of each key. For the writer's thread alone. */
final class WriteBuffer {
    private final Arena arena;
    private TreeNode root = new Leaf(Bytes.EMPTY, null);
    private long leafBytes;
    private Gaps gaps;

    WriteBuffer(int expectedBytes, Gaps gaps) {
        arena = new Arena(expectedBytes);
        this.gaps = gaps;
    }

    void write(byte[] key, byte[] value, int flags) {
        if (Flags.isListed(flags)) {
            gaps = gaps.without(key);
        }
        Leaf leaf = root.leafFor(key);
        int position = leaf.search(key, arena);
        if (position < 0) {
            leaf.insert(~position, key, arena.append(key, value, flags, Arena.NONE));
        } else {
            int previous = leaf.entry(position);
            int combined = Flags.combine(flags, arena.flags(previous));
            leaf.replace(position, arena.append(key, value, combined, previous), combined == Flags.CANCELLED);
        }
        if (leaf.needsRebuild()) {
            TreeNode.Replacement replacement = root.rebuild(key, arena);
            TreeNode right = replacement.right();
            root = right == null ? replacement.left() : new Branch(replacement.left(), right);
            leafBytes = (long) root.leafCount() * Leaf.MEMORY_BYTES;
        }
    }

    /** The buffer as it is now, for any thread. */
    BufferView view() {
        return new BufferView(arena, root, arena.newest(), gaps);
    }

    Gaps gaps() {
        return gaps;
    }

    /** Makes a gap of each suspected range, as far as it is still empty. */
    void confirmGaps(LayerStack stack) {
        for (KeyRange suspect = gaps.nextSuspect(); suspect != null; suspect = gaps.nextSuspect()) {
            try (Snapshot draft = stack.draft(view())) {
                Cursor cursor = draft.cursor(suspect.start(), suspect.end(), false);
                KeyRange empty = cursor.next() ? new KeyRange(suspect.start(), cursor.key()) : suspect;
                gaps = empty.isEmpty() ? gaps : gaps.with(empty);
            }
        }
    }

    long bytes() {
        return arena.bytes() + leafBytes;
    }
}
