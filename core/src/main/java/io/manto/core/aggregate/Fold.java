package io.manto.core.aggregate;

import org.jspecify.annotations.Nullable;

/** An aggregate under way. */
public interface Fold {
    /** It ignores null. */
    void add(byte @Nullable [] value);

    byte @Nullable [] result();
}
