package io.manto.gateway.engine;

import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Records the requests that a client has asked to have traced. */
public interface Tracer {
    /** Runs the request. Its trace can be read by the time that the result is handed on. */
    CompletableFuture<Result> trace(UUID id, String query, Supplier<CompletableFuture<Result>> request);
}
