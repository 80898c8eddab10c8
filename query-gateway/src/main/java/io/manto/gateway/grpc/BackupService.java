package io.manto.gateway.grpc;

import io.grpc.BindableService;
import io.grpc.ServerServiceDefinition;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.manto.api.v1.BackupPiece;
import io.manto.api.v1.BackupRequest;
import io.manto.api.v1.BackupsGrpc;
import io.manto.api.v1.RestoreResponse;
import io.manto.gateway.backup.Backups;
import io.manto.gateway.frontend.HttpCaller;
import io.quarkus.grpc.GrpcService;

/** The service {@code manto.v1.Backups}. */
@GrpcService
public final class BackupService implements BindableService, BackupsGrpc.AsyncService {
    private final Backups backups;

    public BackupService(Backups backups) {
        this.backups = backups;
    }

    @Override
    public ServerServiceDefinition bindService() {
        return MessageGuard.around(BackupsGrpc.bindService(this));
    }

    @Override
    public void backup(BackupRequest request, StreamObserver<BackupPiece> pieces) {
        new BackupStream((ServerCallStreamObserver<BackupPiece>) pieces).start(backups.backUp(HttpCaller.current()));
    }

    @Override
    public StreamObserver<BackupPiece> restore(StreamObserver<RestoreResponse> response) {
        RestoreStream stream = new RestoreStream((ServerCallStreamObserver<RestoreResponse>) response);
        stream.start(() -> backups.restore(HttpCaller.current()));
        return stream;
    }
}
