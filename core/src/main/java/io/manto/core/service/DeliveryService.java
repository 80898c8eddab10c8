package io.manto.core.service;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A service that carries one {@link io.manto.core.command.Feed} of every shard to its targets. */
public interface DeliveryService {
    /**
     * Done once all that the shard's rows mean for this footprint of the view or global index, as of the call, is in
     * its targets' logs. A fresh read of the target then sees it. See {@link StorageService#frontier}.
     */
    CompletableFuture<@Nullable Void> awaitDelivered(int shard, int storageId, int footprint, long schemaVersion);

    /** How many of the shard's changes are still to be delivered before the view or global index is fresh. */
    CompletableFuture<Long> lag(int shard, int storageId);
}
