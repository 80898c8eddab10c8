package io.manto.gateway.grpc;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.grpc.stub.ServerCallStreamObserver;
import io.manto.api.v1.BackupPiece;
import io.manto.core.error.Limits;
import io.manto.core.runtime.Futures;
import io.manto.gateway.backup.Backup;
import io.manto.gateway.frontend.CallThread;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Streams a backup. It reads the next frame only when the client has room for it. */
final class BackupStream {
    private final Executor thread = CallThread.current();
    private final ServerCallStreamObserver<BackupPiece> pieces;

    /** Null while a frame is being read, and after the last. */
    private @Nullable Backup idle;

    /** What is left of the last frame. */
    private ByteString unsent = ByteString.EMPTY;

    private boolean cancelled;

    BackupStream(ServerCallStreamObserver<BackupPiece> pieces) {
        this.pieces = pieces;
    }

    void start(CompletableFuture<Backup> backup) {
        pieces.setOnCancelHandler(() -> thread.execute(() -> {
            cancelled = true;
            advance();
        }));
        pieces.setOnReadyHandler(() -> thread.execute(this::advance));
        Futures.whenDone(backup, taken -> thread.execute(() -> resume(taken)), this::fail);
    }

    private void resume(Backup backup) {
        idle = backup;
        advance();
    }

    private void advance() {
        Backup backup = idle;
        if (backup == null) {
            return;
        }
        while (!cancelled && !unsent.isEmpty() && pieces.isReady()) {
            sendPiece(backup);
        }
        if (cancelled || (unsent.isEmpty() && !backup.hasNext())) {
            idle = null;
            backup.close();
            pieces.onCompleted();
        } else if (unsent.isEmpty() && pieces.isReady()) {
            idle = null;
            Futures.whenDone(backup.next().thenAcceptAsync(frame -> send(backup, frame), thread), sent -> {}, cause -> {
                backup.close();
                fail(cause);
            });
        }
    }

    private void send(Backup backup, byte[] frame) {
        unsent = UnsafeByteOperations.unsafeWrap(frame);
        resume(backup);
    }

    private void sendPiece(Backup backup) {
        ByteString piece = unsent.substring(0, Math.min(unsent.size(), Limits.PIECE_BYTES));
        unsent = unsent.substring(piece.size());
        pieces.onNext(
                BackupPiece.newBuilder().setData(piece).setRows(backup.rows()).build());
    }

    private void fail(Throwable cause) {
        thread.execute(() -> pieces.onError(Responses.toStatus(cause)));
    }
}
