package io.manto.storage.node;

import io.manto.core.command.Feed;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.runtime.Futures;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Decides when a shard is too far behind to be given more client writes. */
final class Capacity {
    private static final long MAX_LAG_MICROS = 200_000;
    private static final long MAX_OUTBOX_BYTES = 8 << 20;
    private static final List<Feed> FEEDS = List.of(Feed.values());

    private Capacity() {}

    static CompletableFuture<@Nullable Void> await(Replica replica) {
        Applied current = replica.current();
        if (current != null && shortage(replica, current) == null) {
            return Futures.done();
        }
        return replica.await(
                        applied -> shortage(replica, applied) == null,
                        replica.deadlineIn(Limits.REQUEST_TIMEOUT_MILLIS),
                        applied -> refuseIfShort(replica, applied))
                .thenRun(() -> {});
    }

    private static void refuseIfShort(Replica replica, Applied applied) {
        String shortage = shortage(replica, applied);
        if (shortage != null) {
            throw ErrorCode.OVERLOADED.exception(
                    "Shard %d takes no more writes for now: %s", replica.number(), shortage);
        }
    }

    private static @Nullable String shortage(Replica replica, Applied applied) {
        if (replica.lagMicros(applied) > MAX_LAG_MICROS) {
            return "it is behind its log";
        }
        if (applied.store().pressure() >= 1) {
            return "its disk does not keep up";
        }
        for (int i = 0; i < FEEDS.size(); i++) {
            if (applied.shard().outbox(FEEDS.get(i)).backlogBytes() > MAX_OUTBOX_BYTES) {
                return switch (FEEDS.get(i)) {
                    case VIEWS -> "delivery to its views is behind";
                    case INDEXES -> "delivery to its global indexes is behind";
                    case BATCHES -> "delivery of its logged batches is behind";
                };
            }
        }
        return null;
    }
}
