package io.manto.cluster.remote;

import io.manto.cluster.transport.Empty;
import io.manto.cluster.transport.Method;
import io.manto.core.command.BackupEntry;
import io.manto.core.command.Feed;
import io.manto.core.row.Row;
import io.manto.core.runtime.Futures;
import io.manto.core.service.Bookkeeping;
import io.manto.core.service.ShardSnapshot;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A snapshot that one storage node has lent. It cannot fail over, since no other node has the same. */
final class RemoteSnapshot implements ShardSnapshot {
    private static final long RENEW_MILLIS = LentSnapshots.IDLE_MILLIS / 4;

    private final Pinned node;
    private final SnapshotMethods.Loan loan;
    private volatile boolean closed;

    private RemoteSnapshot(Pinned node, SnapshotMethods.Loan loan) {
        this.node = node;
        this.loan = loan;
    }

    static ShardSnapshot keep(Pinned node, SnapshotMethods.Loan loan) {
        RemoteSnapshot snapshot = new RemoteSnapshot(node, loan);
        snapshot.renewLater();
        return snapshot;
    }

    @Override
    public long schemaVersion() {
        return loan.schemaVersion();
    }

    @Override
    public long newest(Feed feed) {
        return loan.newest().get(feed.ordinal());
    }

    @Override
    public Map<String, Mark> marks() {
        return loan.marks();
    }

    @Override
    public CompletableFuture<Slice<Row>> rows(int storageId, byte[] from) {
        return node.call(SnapshotMethods.ROWS, loan.number(), new SnapshotMethods.Scan(storageId, from));
    }

    @Override
    public CompletableFuture<Slice<Entry>> entries(int storageId, byte[] from) {
        return node.call(SnapshotMethods.ENTRIES, loan.number(), new SnapshotMethods.Scan(storageId, from));
    }

    @Override
    public CompletableFuture<Slice<BackupEntry>> backUp(int storageId, byte[] from) {
        return node.call(SnapshotMethods.BACK_UP, loan.number(), new SnapshotMethods.Scan(storageId, from));
    }

    @Override
    public CompletableFuture<Bookkeeping> bookkeeping() {
        return node.call(SnapshotMethods.BOOKKEEPING, loan.number(), Empty.REQUEST);
    }

    @Override
    public void close() {
        closed = true;
        tell(SnapshotMethods.CLOSE);
    }

    private void renewLater() {
        node.scheduler().schedule(RENEW_MILLIS, () -> {
            if (!closed) {
                tell(SnapshotMethods.RENEW);
                renewLater();
            }
        });
    }

    /** If it is lost, the loan runs out by itself. */
    private void tell(Method<Empty, @Nullable Void> method) {
        Futures.whenDone(node.call(method, loan.number(), Empty.REQUEST), done -> {}, failure -> {});
    }
}
