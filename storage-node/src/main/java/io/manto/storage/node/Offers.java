package io.manto.storage.node;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.manto.core.error.ErrorCode;
import io.manto.core.service.SnapshotSource;
import io.manto.storage.store.Store;
import io.manto.storage.store.StoreExport;
import java.util.HashMap;
import java.util.Map;

/** The snapshots that a replica keeps for peers to copy. Only the shard's server scheduler may use it. */
final class Offers {
    private static final int MAX_OFFERS = 8;
    private static final int IDLE_SECONDS = 60;

    private final ShardContext context;
    private final Map<Long, Kept> kept = new HashMap<>();
    private long lastId;

    private record Kept(StoreExport export, long usedMicros) {}

    Offers(ShardContext context) {
        this.context = context;
        // An offer from before a restart must not be taken for a new one.
        this.lastId = context.server().nowMicros();
    }

    SnapshotSource.Offer add(Store store) {
        if (kept.size() >= MAX_OFFERS) {
            throw ErrorCode.OVERLOADED.exception("Shard %d is being copied by %d peers", context.number(), MAX_OFFERS);
        }
        StoreExport export = store.export();
        kept.put(++lastId, new Kept(export, context.server().nowMicros()));
        return new SnapshotSource.Offer(lastId, export.manifest());
    }

    byte[] chunk(long id, long run, long position) {
        Kept offer = kept.computeIfPresent(
                id, (same, old) -> new Kept(old.export(), context.server().nowMicros()));
        if (offer == null) {
            throw ErrorCode.UNAVAILABLE.exception("Shard %d no longer has that snapshot", context.number());
        }
        return offer.export().read(run, position, SnapshotSource.CHUNK_BYTES);
    }

    void withdraw(long id) {
        Kept offer = kept.remove(id);
        if (offer != null) {
            offer.export().close();
        }
    }

    void withdrawIdle() {
        long horizon = context.server().nowMicros() - SECONDS.toMicros(IDLE_SECONDS);
        Map.copyOf(kept).forEach((id, offer) -> {
            if (offer.usedMicros() < horizon) {
                withdraw(id);
            }
        });
    }

    void withdrawAll() {
        Map.copyOf(kept).keySet().forEach(this::withdraw);
    }
}
