package io.manto.ingest.source;

import static io.manto.ingest.source.Blocking.await;

import io.manto.core.error.ErrorCode;
import io.manto.ingest.source.Brokers.Bounds;
import io.manto.ingest.source.Brokers.Topic;
import io.manto.ingest.source.Position.Totals;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Squares a source's stored positions with its topic as it is now. No gap is passed without a warning. */
final class Opening {
    private static final Logger LOG = LoggerFactory.getLogger(Opening.class);

    private Opening() {}

    /** Gives the ledger this instance's partitions, each at an offset that the topic has. */
    static Topic open(Assignment assignment, Ledger ledger) {
        Brokers brokers = assignment.brokers();
        String name = assignment.source().topic();
        if (ledger.isBlank()) {
            // Only the first time: whoever deletes a topic may be about to make it again with other settings.
            await(brokers.createIfMissing(name, Map.of()));
        }
        Topic topic = await(brokers.describe(name));
        List<Bounds> bounds = await(brokers.bounds(topic));
        for (int partition : assignment.partitions(topic)) {
            Position stored = ledger.findStored(partition);
            Position position = resume(topic, partition, bounds.get(partition), stored);
            if (position.warning() != null && !position.warning().equals(stored == null ? null : stored.warning())) {
                LOG.warn("The source {}: {}", assignment.name(), position.warning());
            }
            ledger.take(partition, position);
        }
        await(Rejects.createTopic(brokers, assignment.source()));
        ledger.positions().forEach((partition, position) -> {
            if (position.next() > bounds.get(partition).end()) {
                throw ErrorCode.UNAVAILABLE.exception("%s", position.warning());
            }
        });
        return topic;
    }

    static Position resume(Topic topic, int partition, Bounds bounds, @Nullable Position stored) {
        if (stored == null) {
            return Position.startingAt(topic.id(), bounds.start());
        }
        Position position = stored.topicId().equals(topic.id())
                ? stored
                : stored.inNewTopic(topic.id())
                        .warning(
                                "The topic was deleted and made again, or is in another Kafka. The new one is read from its start");
        long next = position.next();
        if (next < bounds.start()) {
            return position.movedTo(bounds.start(), new Totals(0, 0, bounds.start() - next))
                    .warning("Kafka deleted offsets %d to %d of partition %d before they were read"
                            .formatted(next, bounds.start() - 1, partition));
        }
        if (next > bounds.end()) {
            return position.warning(
                    "Kafka lost records of partition %d, which was read up to offset %d. New records below that are not read"
                            .formatted(partition, next));
        }
        return next == bounds.end() ? position.failing(null) : position;
    }
}
