package io.manto.core.service;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A storage node, as another sees it that needs a copy of a shard. A snapshot is a manifest and the runs it names. */
public interface SnapshotSource {
    int CHUNK_BYTES = 1 << 20;

    /** A snapshot that includes the record at {@code offset}. It is kept until withdrawn, or left unread for a minute. */
    CompletableFuture<Offer> offer(int shard, long offset);

    /** The bytes of a run's file from {@code position} on: {@link #CHUNK_BYTES}, or all that are left. */
    CompletableFuture<byte[]> chunk(int shard, long offerId, long run, long position);

    CompletableFuture<@Nullable Void> withdraw(int shard, long offerId);

    /** The manifest gives each run's number, size and checksums. */
    record Offer(long id, byte[] manifest) {}
}
