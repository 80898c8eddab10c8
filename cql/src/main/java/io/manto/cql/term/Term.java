package io.manto.cql.term;

import org.jspecify.annotations.Nullable;

/** A checked term. */
public interface Term {
    /** A valid, normalized value of the receiver's type, or null. Only a {@link Marker} gives {@code Values.UNSET}. */
    byte @Nullable [] evaluate(Bindings bindings);

    /** Whether a bind marker is the term, or a part of it. */
    boolean hasMarkers();
}
