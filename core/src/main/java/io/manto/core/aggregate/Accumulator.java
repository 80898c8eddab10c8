package io.manto.core.aggregate;

/** A fold whose result does not depend on the order of the values, or on how they were shared out. */
public interface Accumulator extends Fold {
    /** Takes in the {@link #state} of another of the same function and type. */
    void merge(byte[] state);

    /** A stored format: aggregate views keep it. */
    byte[] state();
}
