package io.manto.gateway.read;

import io.manto.core.read.ReadRequest;
import io.manto.core.read.ReadResult;
import io.manto.core.read.TermLookup;
import io.manto.core.service.StorageService;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Where an execution's requests go. */
interface Shards {
    CompletableFuture<ReadResult> read(int shard, ReadRequest request);

    CompletableFuture<List<byte[]>> lookUp(int shard, TermLookup lookup);

    /** The requests that follow are sent together. */
    default void startRound() {}

    static Shards of(StorageService storage) {
        return new Shards() {
            @Override
            public CompletableFuture<ReadResult> read(int shard, ReadRequest request) {
                return storage.read(shard, request);
            }

            @Override
            public CompletableFuture<List<byte[]>> lookUp(int shard, TermLookup lookup) {
                return storage.lookUp(shard, lookup);
            }
        };
    }
}
