package io.manto.ingest.source;

import io.manto.core.command.Bookmark;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Source;
import io.manto.core.service.Sources;
import io.manto.core.service.StorageService;
import io.manto.ingest.source.Brokers.Bounds;
import io.manto.ingest.source.Position.Totals;
import io.manto.log.kafka.KafkaSettings;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Answers a gateway's questions about sources, in any process. */
public final class KafkaSources implements Sources, AutoCloseable {
    private final Brokers brokers;
    private final StorageService storage;

    /** A topic as it is now, or why that is unknown. */
    private record Extent(
            String topicId,
            List<Bounds> partitions,
            @Nullable String failure) {}

    public KafkaSources(KafkaSettings settings, StorageService storage) {
        this.brokers = new Brokers(settings);
        this.storage = storage;
    }

    @Override
    public CompletableFuture<@Nullable Void> createTopics(Source source) {
        return Futures.allDone(
                List.of(brokers.createIfMissing(source.topic(), Map.of()), Rejects.createTopic(brokers, source)));
    }

    /** The topic is measured during the call, so a lag of 0 means that reads see all that was produced before it. */
    @Override
    public CompletableFuture<Status> status(Source source, long schemaVersion) {
        return extent(source)
                .thenCompose(extent ->
                        Ledger.bookmarks(storage, source, schemaVersion).thenApply(stored -> status(extent, stored)));
    }

    @Override
    public void close() {
        brokers.close();
    }

    private CompletableFuture<Extent> extent(Source source) {
        return brokers.describe(source.topic())
                .thenCompose(topic -> brokers.bounds(topic).thenApply(bounds -> new Extent(topic.id(), bounds, null)))
                .exceptionally(failure ->
                        new Extent("", List.of(), MantoException.from(failure).getMessage()));
    }

    private static Status status(Extent extent, List<Bookmark> bookmarks) {
        Map<Integer, Position> positions = new TreeMap<>();
        bookmarks.forEach(bookmark -> positions.put(bookmark.partition(), Position.decode(bookmark.note())));
        Totals totals = positions.values().stream().map(Position::totals).reduce(Totals.NONE, Totals::plus);
        String warning = first(positions.values(), Position::warning);
        positions.values().removeIf(position -> !position.topicId().equals(extent.topicId()));
        return new Status(
                extent.failure() == null ? lag(extent, positions) : null,
                totals.rows(),
                totals.rejects(),
                totals.lost(),
                extent.failure() == null ? first(positions.values(), Position::failure) : extent.failure(),
                warning);
    }

    private static Long lag(Extent extent, Map<Integer, Position> positions) {
        long lag = 0;
        for (int partition = 0; partition < extent.partitions().size(); partition++) {
            Bounds bounds = extent.partitions().get(partition);
            Position position = positions.get(partition);
            lag += Math.max(0, bounds.end() - (position == null ? bounds.start() : position.next()));
        }
        return lag;
    }

    private static @Nullable String first(Collection<Position> positions, Function<Position, @Nullable String> text) {
        return positions.stream().map(text).filter(Objects::nonNull).findFirst().orElse(null);
    }
}
