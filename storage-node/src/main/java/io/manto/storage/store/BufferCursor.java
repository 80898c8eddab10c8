package io.manto.storage.store;

import io.manto.core.bytes.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Walks a write buffer one copied leaf at a time, and passes over entries that are newer than its view. */
final class BufferCursor extends LayerCursor {
    private static final Leaf NOWHERE = new Leaf(Bytes.EMPTY, Bytes.EMPTY);

    private final BufferView view;
    private final Arena arena;
    private Leaf leaf = NOWHERE;
    private int position;
    private int entry;

    BufferCursor(BufferView view) {
        this.view = view;
        this.arena = view.arena();
    }

    @Override
    boolean seek(byte[] target) {
        if (leaf.upper != null && Arrays.compareUnsigned(target, leaf.upper) >= 0) {
            leaf = view.root().leafFor(target).copy();
        }
        position = leaf.ceiling(target, arena) - 1;
        return next();
    }

    @Override
    boolean next() {
        while (true) {
            if (++position < leaf.size()) {
                if (load()) {
                    return true;
                }
            } else if (leaf.upper == null) {
                return false;
            } else {
                leaf = view.root().leafFor(leaf.upper).copy();
                position = -1;
            }
        }
    }

    @Override
    boolean seekBelow(byte @Nullable [] target) {
        leaf = (target == null ? view.root().leafBelow(null) : view.root().leafFor(target)).copy();
        position = target == null ? leaf.size() : leaf.ceiling(target, arena);
        return previous();
    }

    @Override
    boolean previous() {
        while (true) {
            if (--position >= 0) {
                if (load()) {
                    return true;
                }
            } else if (leaf.lower.length == 0) {
                return false;
            } else {
                leaf = view.root().leafBelow(leaf.lower).copy();
                position = leaf.size();
            }
        }
    }

    private boolean load() {
        entry = arena.versionAt(leaf.entry(position), view.limit());
        if (entry == Arena.NONE) {
            return false;
        }
        resizeKey(arena.keyLength(entry));
        arena.copyKey(entry, key);
        valueLength = arena.valueLength(entry);
        flags = arena.flags(entry);
        return true;
    }

    @Override
    void copyValue(byte[] destination) {
        arena.copyValue(entry, destination);
    }
}
