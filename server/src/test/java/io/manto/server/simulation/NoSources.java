package io.manto.server.simulation;

import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Source;
import io.manto.core.service.Sources;
import java.util.concurrent.CompletableFuture;

/** The simulation has no Kafka for a source to read. */
final class NoSources implements Sources {
    @Override
    public CompletableFuture<Void> createTopics(Source source) {
        return unavailable();
    }

    @Override
    public CompletableFuture<Status> status(Source source, long schemaVersion) {
        return unavailable();
    }

    private static <T> CompletableFuture<T> unavailable() {
        return CompletableFuture.failedFuture(ErrorCode.UNAVAILABLE.exception("There is no Kafka"));
    }
}
