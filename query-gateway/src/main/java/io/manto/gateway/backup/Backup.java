package io.manto.gateway.backup;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.manto.core.bytes.Bytes;
import io.manto.core.command.BackupEntry;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.core.schema.Table;
import io.manto.core.service.ShardSnapshot;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * The bytes of one backup, a frame at a time. Nothing may be called while a frame is being read. If nobody asks for the next
 * one in time, it lets go of the shards' snapshots, and fails from then on.
 */
public final class Backup implements AutoCloseable {
    private final Cut cut;
    private final Scheduler scheduler;
    private final Deque<Supplier<CompletableFuture<byte[]>>> frames = new ArrayDeque<>();
    private long rows;
    private Scheduler.Timer idle;
    private long asked;
    private boolean closed;

    Backup(Cut cut, Scheduler scheduler) {
        this.scheduler = scheduler;
        this.cut = cut;
        frames.add(() -> completedFuture(BackupFormat.header(cut.schema())));
        cut.books().forEach(books -> frames.add(() -> completedFuture(frame(books.entries()))));
        for (Table table : cut.schema().objects(Table.class)) {
            if (!table.isView()) {
                cut.snapshots().forEach(snapshot -> frames.add(() -> read(snapshot, table, Bytes.EMPTY)));
            }
        }
        for (int shard = 0; shard < cut.shards().count(); shard++) {
            List<BackupEntry> parts = cut.undelivered(shard);
            frames.add(() -> completedFuture(frame(parts)));
        }
        frames.add(() -> completedFuture(BackupFormat.end()));
        idle = scheduler.schedule(Limits.IDLE.toMillis(), () -> closeIfStillAt(0));
    }

    public boolean hasNext() {
        return !frames.isEmpty();
    }

    public synchronized CompletableFuture<byte[]> next() {
        if (closed) {
            return failedFuture(ErrorCode.PROTOCOL.exception(
                    "The client has read nothing for %d minutes", Limits.IDLE.toMinutes()));
        }
        long frame = ++asked;
        idle.cancel();
        idle = scheduler.schedule(Limits.IDLE.toMillis(), () -> closeIfStillAt(frame));
        return Futures.attempt(frames.remove());
    }

    /** In the frames so far. */
    public long rows() {
        return rows;
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            idle.cancel();
            cut.close();
        }
    }

    private synchronized void closeIfStillAt(long frame) {
        if (asked == frame) {
            close();
        }
    }

    static long countRows(List<BackupEntry> entries) {
        return entries.stream()
                .filter(entry ->
                        entry instanceof BackupEntry.TableRow row && row.row().hasLiveCells())
                .count();
    }

    private CompletableFuture<byte[]> read(ShardSnapshot snapshot, Table table, byte[] from) {
        return snapshot.backUp(table.storageId(), from).thenApply(slice -> {
            byte[] next = slice.next();
            if (next != null) {
                frames.addFirst(() -> read(snapshot, table, next));
            }
            return frame(slice.items());
        });
    }

    private byte[] frame(List<BackupEntry> entries) {
        rows += countRows(entries);
        return BackupFormat.entries(entries);
    }
}
