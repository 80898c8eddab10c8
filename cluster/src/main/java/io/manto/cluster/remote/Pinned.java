package io.manto.cluster.remote;

import io.manto.cluster.transport.Endpoint;
import io.manto.cluster.transport.Method;
import io.manto.core.runtime.Scheduler;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One process, for calls that no other can answer. They wait for as long as it shows signs of life. */
record Pinned(Endpoint endpoint, Scheduler scheduler) {
    private static final long PROBE_MILLIS = 1000;

    <Q, A extends @Nullable Object> CompletableFuture<A> call(Method<Q, A> method, int subject, Q request) {
        CompletableFuture<A> answer = endpoint.call(method, subject, request);
        probeUntil(answer);
        return answer;
    }

    private void probeUntil(CompletableFuture<?> answer) {
        scheduler.schedule(PROBE_MILLIS, () -> {
            if (!answer.isDone()) {
                endpoint.probe();
                probeUntil(answer);
            }
        });
    }
}
