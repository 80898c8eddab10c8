package io.manto.storage.shard.outbox;

import io.manto.core.command.Feed;
import io.manto.storage.store.Store;
import java.util.Arrays;
import java.util.List;

/** A shard's outbox for each feed. */
public record Outboxes(List<Outbox> all) {
    public Outboxes(Store store) {
        this(Arrays.stream(Feed.values()).map(feed -> new Outbox(store, feed)).toList());
    }

    public Outbox of(Feed feed) {
        return all.get(feed.ordinal());
    }
}
