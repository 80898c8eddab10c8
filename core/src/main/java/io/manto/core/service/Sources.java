package io.manto.core.service;

import io.manto.core.schema.Source;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What a gateway needs of sources. The answers come from Kafka and storage, so no ingest instance need be up. */
public interface Sources {
    /** Makes the source's topic and its topic of rejects, unless they exist. */
    CompletableFuture<@Nullable Void> createTopics(Source source);

    CompletableFuture<Status> status(Source source, long schemaVersion);

    /**
     * A source's totals over all partitions.
     *
     * @param lag the offsets that are still to be delivered; null if Kafka cannot tell
     * @param lost the offsets that Kafka deleted before they were read
     * @param failure why it is not moving now
     * @param warning about a gap in what it has read. It stays for as long as the source exists
     */
    record Status(
            @Nullable Long lag,
            long rows,
            long rejects,
            long lost,
            @Nullable String failure,
            @Nullable String warning) {}
}
