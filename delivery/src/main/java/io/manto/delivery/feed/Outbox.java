package io.manto.delivery.feed;

import io.manto.core.command.Command;
import io.manto.core.command.Feed;
import io.manto.core.command.OutboxEntry;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Schema;
import io.manto.delivery.DeliveryContext;
import io.manto.delivery.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One shard's outbox of one feed, as the origin of a stream. */
public record Outbox(DeliveryContext context, int shard, Feed feed) implements Origin<OutboxEntry> {
    public String stream() {
        return feed.stream(shard);
    }

    @Override
    public CompletableFuture<Page<OutboxEntry>> read(long sequence, int maxBytes) {
        return context.storage()
                .outbox(shard, feed, sequence, maxBytes)
                .thenCompose(page -> withSchemas(page.entries()).thenApply(items -> {
                    long end = items.isEmpty()
                            ? page.trimmed()
                            : items.get(items.size() - 1).sequence();
                    return new Page<>(page.trimmed(), items, end, page.newest());
                }));
    }

    @Override
    public CompletableFuture<?> settle(long sequence) {
        return context.log().append(shard, context.catalog().current().version(), new Command.Trim(feed, sequence));
    }

    private CompletableFuture<List<Item<OutboxEntry>>> withSchemas(List<OutboxEntry> entries) {
        List<CompletableFuture<Schema>> versions = new ArrayList<>(1);
        long latest = -1;
        for (OutboxEntry entry : entries) {
            if (entry.schemaVersion() != latest) {
                latest = entry.schemaVersion();
                versions.add(context.catalog().at(latest));
            }
        }
        return Futures.all(versions).thenApply(schemas -> pair(entries, schemas));
    }

    private static List<Item<OutboxEntry>> pair(List<OutboxEntry> entries, List<Schema> schemas) {
        List<Item<OutboxEntry>> items = new ArrayList<>(entries.size());
        int current = 0;
        for (OutboxEntry entry : entries) {
            if (schemas.get(current).version() != entry.schemaVersion()) {
                current++;
            }
            items.add(new Item<>(entry.sequence(), schemas.get(current), entry));
        }
        return items;
    }
}
