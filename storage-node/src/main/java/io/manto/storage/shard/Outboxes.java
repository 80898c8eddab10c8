package io.manto.storage.shard;

import io.manto.core.command.Feed;
import io.manto.storage.store.Store;
import java.util.Arrays;
import java.util.List;

/** A shard's outbox for each feed. */
record Outboxes(List<Outbox> all) {
    Outboxes(Store store) {
        this(Arrays.stream(Feed.values()).map(feed -> new Outbox(store, feed)).toList());
    }

    Outbox of(Feed feed) {
        return all.get(feed.ordinal());
    }
}
