package io.manto.ingest.source;

import io.manto.core.runtime.Scheduler;
import io.manto.core.schema.Source;
import io.manto.core.service.Share;
import io.manto.delivery.DeliveryContext;
import io.manto.ingest.source.Brokers.Topic;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A source, this instance's share of it, and what it runs on. */
record Assignment(Source source, Supplier<Share> share, DeliveryContext context, Brokers brokers, Scheduler couriers) {
    String name() {
        return source.keyspace() + '.' + source.name();
    }

    /** Those that are this instance's now. */
    List<Integer> partitions(Topic topic) {
        Share current = share.get();
        return IntStream.range(0, topic.partitions())
                .filter(partition -> current.has(source.id() + partition))
                .boxed()
                .toList();
    }

    /** The name under which the shards keep a partition's marks. It is stored. */
    String stream(Topic topic, int partition) {
        return Source.streamPrefix(source.id()) + topic.id() + '/' + partition;
    }

    boolean isDropped() {
        return context.catalog().current().object(source.id()) == null;
    }
}
