package io.manto.gateway.read;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The rows of a route, in the order of the answer. */
interface RowSource {
    /** Sends one round of requests, and offers their rows to the page until it refuses one. */
    CompletableFuture<?> round(Page page);

    boolean isExhausted();

    /** Where a source of the same kind carries on, with the first row that no page has taken. */
    Position position();

    /** What the two parts mean is up to the source. */
    @SuppressWarnings("ArrayRecordComponent")
    record Position(int leg, byte @Nullable [] key) {
        static final Position START = new Position(0, null);
    }
}
