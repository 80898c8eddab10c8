package io.manto.core.aggregate;

import org.jspecify.annotations.Nullable;

/** An aggregate under way. Its result does not depend on the order of the values, or on how they were shared out. */
public interface Accumulator {
    /** It ignores null. */
    void add(byte @Nullable [] value);

    /** Takes in the {@link #state} of another of the same function and type. */
    void merge(byte[] state);

    /** A stored format: aggregate views keep it. */
    byte[] state();

    byte @Nullable [] result();
}
