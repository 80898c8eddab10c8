package io.manto.gateway.plan;

import io.manto.core.key.ShardMap;
import io.manto.core.read.Freshness;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Schema;
import io.manto.core.service.DeliveryService;
import io.manto.core.service.ShardStatus;
import io.manto.gateway.engine.Backend;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An index or a view, over all shards.
 *
 * @param built from 0 to 1
 */
public record DerivedStatus(double built, @Nullable String failure, long bytes) {
    /** What every shard holds, at this version of the schema or later. */
    public static CompletableFuture<List<ShardStatus>> ofShards(Backend backend, Schema schema) {
        Freshness freshness = new Freshness(schema.version(), false);
        return Futures.all(IntStream.range(0, backend.shards().count())
                .mapToObj(shard -> backend.services().storage().status(shard, freshness))
                .toList());
    }

    public static DerivedStatus of(List<ShardStatus> shards, int storageId) {
        List<ShardStatus.Storage> parts = shards.stream()
                .map(shard -> shard.storage().get(storageId))
                .filter(Objects::nonNull)
                .toList();
        return new DerivedStatus(
                parts.stream().mapToDouble(ShardStatus.Storage::built).sum() / shards.size(),
                parts.stream()
                        .map(ShardStatus.Storage::failure)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null),
                parts.stream().mapToLong(ShardStatus.Storage::bytes).sum());
    }

    /** The changes that are still to be delivered, or nothing if the service cannot say. */
    public static CompletableFuture<Optional<Long>> lag(DeliveryService service, ShardMap shards, int storageId) {
        return Futures.all(IntStream.range(0, shards.count())
                        .mapToObj(shard -> service.lag(shard, storageId))
                        .toList())
                .thenApply(lags -> lags.stream().reduce(Long::sum))
                .exceptionally(failure -> Optional.empty());
    }

    public String state() {
        return failure != null ? "failed" : built < 1 ? "building" : "ready";
    }

    public int percentBuilt() {
        return (int) (100 * built);
    }
}
