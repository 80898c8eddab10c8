package io.manto.gateway.grpc;

import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.manto.api.v1.BackupPiece;
import io.manto.api.v1.RestoreResponse;
import io.manto.core.runtime.Futures;
import io.manto.gateway.backup.Restore;
import io.manto.gateway.frontend.CallThread;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Feeds a restore. It asks for the client's next piece only once the last is in the log. */
final class RestoreStream implements StreamObserver<BackupPiece> {
    private final Executor thread = CallThread.current();
    private final ServerCallStreamObserver<RestoreResponse> response;

    /** Done when the restore has taken all pieces so far. */
    private CompletableFuture<Restore> ready = new CompletableFuture<>();

    private boolean failed;

    RestoreStream(ServerCallStreamObserver<RestoreResponse> response) {
        this.response = response;
    }

    void start(Supplier<Restore> restore) {
        response.disableAutoRequest();
        response.setOnCancelHandler(() -> {});
        await(Futures.attempt(() -> CompletableFuture.completedFuture(restore.get())));
    }

    @Override
    public void onNext(BackupPiece piece) {
        await(ready.thenCompose(
                restore -> restore.add(piece.getData().toByteArray()).thenApply(added -> restore)));
    }

    @Override
    public void onCompleted() {
        Futures.whenDone(
                ready.thenCompose(Restore::finish).thenAcceptAsync(this::reply, thread), sent -> {}, this::fail);
    }

    /** What has been loaded stays out of sight, until the next restore replaces it. */
    @Override
    public void onError(Throwable cause) {}

    private void await(CompletableFuture<Restore> step) {
        ready = step;
        Futures.whenDone(step, restore -> thread.execute(() -> response.request(1)), this::fail);
    }

    private void reply(Restore.Summary summary) {
        response.onNext(RestoreResponse.newBuilder()
                .setTables(summary.tables())
                .setRows(summary.rows())
                .addAllKeptRoles(summary.keptRoles())
                .build());
        response.onCompleted();
    }

    private void fail(Throwable cause) {
        thread.execute(() -> {
            if (!failed) {
                failed = true;
                response.onError(Responses.toStatus(cause));
            }
        });
    }
}
