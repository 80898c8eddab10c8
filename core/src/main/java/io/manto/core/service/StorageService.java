package io.manto.core.service;

import io.manto.core.command.Bookmark;
import io.manto.core.command.Feed;
import io.manto.core.command.LogPosition;
import io.manto.core.command.Outcome;
import io.manto.core.read.Freshness;
import io.manto.core.read.IndexStatistics;
import io.manto.core.read.ReadRequest;
import io.manto.core.read.ReadResult;
import io.manto.core.read.TermLookup;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The storage nodes. A call that needs no wait is served on the caller's thread. */
public interface StorageService {
    /** Waits for the builds of the indexes that it uses, or fails with their progress. */
    CompletableFuture<ReadResult> read(int shard, ReadRequest request);

    CompletableFuture<List<byte[]>> lookUp(int shard, TermLookup lookup);

    /** Waits until the command is applied. It fails with WRITE_TIMEOUT if the outcome cannot be had. */
    CompletableFuture<Outcome> outcome(int shard, LogPosition position);

    /**
     * Done when the shard has room for more client writes, source records or build steps: its applier, its store and its
     * outboxes are not far behind. It fails with OVERLOADED if that takes too long.
     */
    CompletableFuture<@Nullable Void> awaitCapacity(int shard);

    /**
     * The sequence up to which the feed must be delivered for a {@link io.manto.core.command.Footprint} of a view or global
     * index to be fresh, as far as this shard's rows go. It waits for the shard's part of the build, or fails with its
     * progress. For {@link Feed#BATCHES}, the storage id and the footprint are ignored.
     */
    CompletableFuture<Long> frontier(int shard, Feed feed, int storageId, int footprint, Freshness freshness);

    /**
     * The next entries after {@code sequence} or after the trim point, whichever is later: up to about {@code maxBytes},
     * but at least one. When there are none it waits a few seconds for some, unless {@code sequence} is below the trim
     * point: readers may be waiting to hear of that.
     */
    CompletableFuture<OutboxPage> outbox(int shard, Feed feed, long sequence, int maxBytes);

    /** The shard as it is now, for a check of this view or index. It waits for the build, or fails with its progress. */
    CompletableFuture<ShardSnapshot> snapshot(int shard, int storageId, Freshness freshness);

    CompletableFuture<ShardStatus> status(int shard, Freshness freshness);

    /** By partition. */
    CompletableFuture<List<Bookmark>> bookmarks(int shard, int sourceId, Freshness freshness);

    CompletableFuture<IndexStatistics> statistics(int shard, int storageId);
}
