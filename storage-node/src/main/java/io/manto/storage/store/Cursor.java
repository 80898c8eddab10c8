package io.manto.storage.store;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks a range of a snapshot in one direction. It starts before its first entry. */
public final class Cursor {
    private final Snapshot snapshot;
    private final List<LayerCursor> layers;
    private final byte[] start;
    private final byte @Nullable [] end;
    private final boolean reverse;
    private @Nullable MergingCursor merged;
    private @Nullable LayerCursor entry;
    private boolean showsUnlisted;

    Cursor(Snapshot snapshot, List<LayerCursor> layers, byte[] start, byte @Nullable [] end, boolean reverse) {
        this.snapshot = snapshot;
        this.layers = layers;
        this.start = start;
        this.end = end;
        this.reverse = reverse;
    }

    /** Makes it stop at the entries of {@link Store#putUnlisted} too. Call it before the cursor moves. */
    public Cursor withUnlisted() {
        showsUnlisted = true;
        return this;
    }

    /** Moves to the next entry, and says whether there is one. */
    public boolean next() {
        snapshot.checkOpen();
        if (merged == null) {
            merged = new MergingCursor(layers, reverse ? end : start, reverse);
        } else if (entry == null) {
            return false;
        } else {
            merged.advance();
        }
        return skipUnlisted(merged);
    }

    /**
     * Skips ahead, never back: to the first key at or above the target or, in reverse, to the first key below it. A
     * cursor that is there already stays. Says whether there is such an entry.
     */
    public boolean seek(byte[] target) {
        snapshot.checkOpen();
        if (merged == null) {
            byte[] first = reverse ? end : start;
            boolean isAhead = first == null || (Arrays.compareUnsigned(target, first) < 0) == reverse;
            merged = new MergingCursor(layers, isAhead ? target : first, reverse);
        } else if (entry == null) {
            return false;
        } else {
            merged.seek(target);
        }
        return skipUnlisted(merged);
    }

    /** A copy of the key. */
    public byte[] key() {
        return Arrays.copyOf(keyBuffer(), keyLength());
    }

    /** An array that starts with the key, and is good until the cursor moves. */
    public byte[] keyBuffer() {
        return entry().key;
    }

    public int keyLength() {
        return entry().keyLength;
    }

    /** A copy of the value. */
    public byte[] value() {
        snapshot.checkOpen();
        return entry().value();
    }

    private LayerCursor entry() {
        if (entry == null) {
            throw new IllegalStateException("The cursor is not on an entry");
        }
        return entry;
    }

    private boolean skipUnlisted(MergingCursor cursor) {
        Wade wade = null;
        entry = null;
        for (int passed = 1; cursor.hasEntry() && isInRange(cursor.entry()); passed++) {
            int flags = cursor.entry().flags;
            if (showsUnlisted ? !Flags.isDeleted(flags) : Flags.isListed(flags)) {
                entry = cursor.entry();
                break;
            } else if (showsUnlisted || passed % Wade.STRIDE_ENTRIES != 0) {
                cursor.advance();
            } else {
                wade = wade == null ? new Wade(snapshot.gaps(), reverse) : wade;
                wade.stride(cursor);
            }
        }
        if (wade != null) {
            wade.finish();
        }
        return entry != null;
    }

    private boolean isInRange(LayerCursor candidate) {
        return reverse ? candidate.compareTo(start) >= 0 : end == null || candidate.compareTo(end) < 0;
    }
}
