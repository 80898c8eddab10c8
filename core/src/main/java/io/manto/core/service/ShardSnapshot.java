package io.manto.core.service;

import io.manto.core.command.BackupEntry;
import io.manto.core.command.Feed;
import io.manto.core.row.Row;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A shard as it was between two records, held so that a check or a backup can read it at leisure and more than once. It keeps files
 * from being deleted, so it must be closed. It takes one call at a time.
 */
public interface ShardSnapshot extends AutoCloseable {
    /** In place of a storage id: a snapshot that waits for no build. */
    int WHOLE = 0;

    long schemaVersion();

    /** The sequence of the feed's last entry. The rows show the changes up to it, and no others. */
    long newest(Feed feed);

    /** By stream, the last parcel that the shard had applied. */
    Map<String, Mark> marks();

    /** The next rows of a table or view that have a live cell, static ones too. The first slice is from no bytes. */
    CompletableFuture<Slice<Row>> rows(int storageId, byte[] from);

    /** The next entries of an index of any kind. */
    CompletableFuture<Slice<Entry>> entries(int storageId, byte[] from);

    /** The next entries for a backup of a table: its rows and tombstones. */
    CompletableFuture<Slice<BackupEntry>> backUp(int storageId, byte[] from);

    CompletableFuture<Bookkeeping> bookkeeping();

    @Override
    void close();

    record Mark(long sequence, int ordinal) {}

    record Entry(byte[] term, byte[] rowKey) {}

    /** Part of a scan, bounded in work and in bytes. {@code next} is where the scan goes on, or null at its end. */
    record Slice<T>(List<T> items, byte @Nullable [] next) {}
}
