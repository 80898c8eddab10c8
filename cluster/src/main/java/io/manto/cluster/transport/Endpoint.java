package io.manto.cluster.transport;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A process that can be called, this one or another. Any thread may use it, and nothing blocks. */
public interface Endpoint {
    /**
     * Fails with UNAVAILABLE if the process cannot be reached, in which case the call may still have run. It has no
     * deadline: a caller that waits must {@link #probe} from time to time.
     *
     * @param subject the number of what the call is about, which is a shard unless the method says otherwise
     */
    <Q, A extends @Nullable Object> CompletableFuture<A> call(Method<Q, A> method, int subject, Q request);

    /** Asks for a sign of life. If none comes, the endpoint falls silent, and in the end its calls fail. */
    default void probe() {}

    /** Whether it looks dead, paused or cut off. */
    default boolean isSilent() {
        return false;
    }
}
