package io.manto.ingest.batch;

import io.manto.core.command.DerivedWrite;
import io.manto.core.command.Feed;
import io.manto.core.command.Mutation;
import io.manto.core.command.OutboxEntry;
import io.manto.core.key.ShardMap;
import io.manto.delivery.DeliveryContext;
import io.manto.delivery.Writes;
import io.manto.delivery.feed.FeedService;

/**
 * Carries each logged batch from the shard that logged it to the other shards that it writes to. It does nothing until it
 * is told which shards to serve.
 */
public final class BatchService extends FeedService {
    public BatchService(DeliveryContext context) {
        super(context, Feed.BATCHES, () -> (schema, entry, writes) -> split(context.shards(), entry, writes));
    }

    /** A shard gets its whole part as one write, so that it applies it as one batch. */
    private static void split(ShardMap shards, OutboxEntry entry, Writes writes) {
        Mutation.byShard(((OutboxEntry.BatchParts) entry).mutations(), shards)
                .forEach((shard, part) -> writes.send(shard, new DerivedWrite.Mutations(part)));
    }
}
