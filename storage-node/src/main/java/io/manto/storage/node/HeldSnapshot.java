package io.manto.storage.node;

import io.manto.core.bytes.Bytes;
import io.manto.core.command.BackupEntry;
import io.manto.core.command.Feed;
import io.manto.core.error.Limits;
import io.manto.core.row.Row;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Table;
import io.manto.core.service.Bookkeeping;
import io.manto.core.service.ShardSnapshot;
import io.manto.storage.layout.Area;
import io.manto.storage.layout.IndexSection;
import io.manto.storage.layout.Section;
import io.manto.storage.layout.StoredRow;
import io.manto.storage.shard.Holdings;
import io.manto.storage.shard.InboundStream;
import io.manto.storage.shard.ShardBackup;
import io.manto.storage.store.Cursor;
import io.manto.storage.store.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A snapshot of the store, with the outboxes' ends and the schema that go with it. */
final class HeldSnapshot implements ShardSnapshot {
    private static final int SLICE_ENTRIES = 1024;

    private final Snapshot snapshot;
    private final Holdings holdings;
    private final ShardBackup backup;
    private final Map<Feed, Long> newest = new EnumMap<>(Feed.class);

    /** Only on the applier's scheduler, where nothing moves between one of these and the next. */
    HeldSnapshot(Applied applied, int storageId) {
        holdings = applied.shard().holdings();
        if (storageId != WHOLE) {
            holdings.usable(storageId);
        }
        backup = applied.shard().backup();
        for (Feed feed : Feed.values()) {
            newest.put(feed, applied.shard().outbox(feed).end());
        }
        snapshot = applied.store().snapshot();
    }

    @Override
    public long schemaVersion() {
        return holdings.schema().version();
    }

    @Override
    public long newest(Feed feed) {
        return newest.getOrDefault(feed, 0L);
    }

    @Override
    public Map<String, Mark> marks() {
        return InboundStream.marksIn(snapshot);
    }

    @Override
    public CompletableFuture<Slice<Row>> rows(int storageId, byte[] from) {
        Section rows = new Section(storageId, Area.ROWS);
        return Futures.attempt(() -> slice(
                rows,
                from,
                (key, value) ->
                        StoredRow.hasLiveCells(value) ? StoredRow.decode(rows.suffix(key, key.length), value) : null));
    }

    @Override
    public CompletableFuture<Slice<Entry>> entries(int storageId, byte[] from) {
        return Futures.attempt(() -> {
            IndexSection index = new IndexSection(holdings.usableIndex(storageId));
            return slice(
                    index.section(),
                    from,
                    (key, value) -> new Entry(index.term(key, key.length), index.rowKey(key, key.length)));
        });
    }

    @Override
    public CompletableFuture<Slice<BackupEntry>> backUp(int storageId, byte[] from) {
        return Futures.attempt(() -> {
            Table table = holdings.usable(storageId);
            byte[] prefix = Section.firstKey(storageId);
            byte[] end = new Section(storageId, Area.RANGE_TOMBSTONES).end();
            Cursor cursor =
                    snapshot.cursor(Bytes.concat(prefix, from), end, false).withUnlisted();
            return slice(cursor, prefix, (key, value) -> backup.entry(table, key, value));
        });
    }

    @Override
    public CompletableFuture<Bookkeeping> bookkeeping() {
        return Futures.attempt(() -> CompletableFuture.completedFuture(backup.bookkeeping(snapshot)));
    }

    @Override
    public void close() {
        snapshot.close();
    }

    private <T> CompletableFuture<Slice<T>> slice(
            Section section, byte[] from, BiFunction<byte[], byte[], @Nullable T> decode) {
        return slice(snapshot.cursor(section.key(from), section.end(), false), section.prefix(), decode);
    }

    private static <T> CompletableFuture<Slice<T>> slice(
            Cursor cursor, byte[] prefix, BiFunction<byte[], byte[], @Nullable T> decode) {
        List<T> items = new ArrayList<>();
        long bytes = 0;
        for (int entries = 0; cursor.next(); entries++) {
            byte[] key = cursor.key();
            if (entries == SLICE_ENTRIES || bytes > Limits.PAGE_BYTES) {
                return CompletableFuture.completedFuture(
                        new Slice<>(items, Arrays.copyOfRange(key, prefix.length, key.length)));
            }
            byte[] value = cursor.value();
            bytes += key.length + value.length;
            T item = decode.apply(key, value);
            if (item != null) {
                items.add(item);
            }
        }
        return CompletableFuture.completedFuture(new Slice<>(items, null));
    }
}
