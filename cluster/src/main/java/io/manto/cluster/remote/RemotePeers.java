package io.manto.cluster.remote;

import io.manto.cluster.transport.Endpoint;
import io.manto.core.runtime.Scheduler;
import io.manto.core.service.Peers;
import io.manto.core.service.SnapshotSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The other storage nodes, as one that needs a copy of a shard sees them. */
public record RemotePeers(Directory directory, Scheduler scheduler) implements Peers {
    @Override
    public String self() {
        return directory.self().toString();
    }

    @Override
    public List<SnapshotSource> of(int shard) {
        Map<Boolean, List<Endpoint>> bySilence =
                directory.otherReplicas(shard).stream().collect(Collectors.partitioningBy(Endpoint::isSilent));
        return Stream.of(false, true)
                .flatMap(silent -> bySilence.getOrDefault(silent, List.of()).stream())
                .<SnapshotSource>map(node -> new Source(new Pinned(node, scheduler)))
                .toList();
    }

    @Override
    public int replicasWanted() {
        return directory.replicasWanted();
    }

    private record Source(Pinned node) implements SnapshotSource {
        @Override
        public CompletableFuture<Offer> offer(int shard, long offset) {
            return node.call(StorageMethods.OFFER, shard, offset);
        }

        @Override
        public CompletableFuture<byte[]> chunk(int shard, long offerId, long run, long position) {
            return node.call(StorageMethods.CHUNK, shard, new StorageMethods.Chunk(offerId, run, position));
        }

        @Override
        public CompletableFuture<@Nullable Void> withdraw(int shard, long offerId) {
            return node.call(StorageMethods.WITHDRAW, shard, offerId);
        }
    }
}
