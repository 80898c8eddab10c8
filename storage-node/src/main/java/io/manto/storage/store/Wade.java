package io.manto.storage.store;

import io.manto.core.key.KeyRange;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A cursor's way through a long stretch of entries that it does not stop at: it uses {@link Gaps}, and reports new ones. */
final class Wade {
    /** A cursor comes here once in so many entries. */
    static final int STRIDE_ENTRIES = 8;

    private static final int FEWEST_STRIDES = 8;
    /** The writer goes over each suspect again, and must not be held up for long. */
    private static final int MOST_STRIDES = 8192;

    private final Gaps gaps;
    private final boolean reverse;
    private byte @Nullable [] first;
    private byte @Nullable [] last;
    private int strides;

    Wade(Gaps gaps, boolean reverse) {
        this.gaps = gaps;
        this.reverse = reverse;
    }

    /** Moves the cursor past its entry, and past the gap that the entry is in. */
    void stride(MergingCursor cursor) {
        byte[] key = Arrays.copyOf(cursor.entry().key, cursor.entry().keyLength);
        first = first == null ? key : first;
        last = key;
        if (++strides == MOST_STRIDES) {
            finish();
            first = key;
            strides = 0;
        }
        KeyRange gap = gaps.around(key);
        if (gap == null) {
            cursor.advance();
        } else {
            cursor.seek(reverse ? gap.start() : gap.end());
        }
    }

    void finish() {
        if (strides >= FEWEST_STRIDES && first != null && last != null) {
            gaps.suspect(new KeyRange(reverse ? last : first, KeyRange.successor(reverse ? first : last)));
        }
    }
}
