package io.manto.storage.read;

import org.jspecify.annotations.Nullable;

/** One way to fill a page in an {@link IndexOrder}. */
interface OrderedWalk {
    /** Goes on past a position. Returns the position at which it stopped, or null if it came to the end. */
    byte @Nullable [] walk(byte @Nullable [] after);
}
