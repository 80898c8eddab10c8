package io.manto.gateway.bulk;

import io.grpc.BindableService;
import io.grpc.ServerServiceDefinition;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.manto.api.v1.BulkGrpc;
import io.manto.api.v1.ExportRequest;
import io.manto.api.v1.ExportResponse;
import io.manto.api.v1.Format;
import io.manto.api.v1.WriteRequest;
import io.manto.api.v1.WriteResponse;
import io.manto.core.bulk.FileFormat;
import io.manto.core.error.ErrorCode;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.frontend.HttpCaller;
import io.manto.gateway.grpc.MessageGuard;
import io.quarkus.grpc.GrpcService;

/** The service {@code manto.v1.Bulk}. */
@GrpcService
public final class GrpcBulk implements BindableService, BulkGrpc.AsyncService {
    private final Transfers transfers;

    GrpcBulk(Transfers transfers) {
        this.transfers = transfers;
    }

    @Override
    public ServerServiceDefinition bindService() {
        return MessageGuard.around(BulkGrpc.bindService(this));
    }

    @Override
    public StreamObserver<WriteRequest> write(StreamObserver<WriteResponse> responses) {
        ((ServerCallStreamObserver<WriteResponse>) responses).disableAutoRequest();
        WriteCall call = new WriteCall(transfers, HttpCaller.current(), responses);
        start(call.departures(), call::run);
        return call;
    }

    @Override
    public void export(ExportRequest request, StreamObserver<ExportResponse> responses) {
        Departures<ExportResponse> departures = new Departures<>(responses, () -> {});
        Caller caller = HttpCaller.current();
        start(
                departures,
                () -> transfers
                        .export(caller, request.getKeyspace(), request.getTable())
                        .run(fileFormat(request.getFormat()), departures::send));
    }

    static FileFormat fileFormat(Format format) {
        return switch (format) {
            case CSV -> FileFormat.CSV;
            case JSON_LINES -> FileFormat.JSON_LINES;
            case JSON -> FileFormat.JSON;
            case ROWS, UNRECOGNIZED -> throw ErrorCode.INVALID.exception("The format must be CSV, JSON_LINES or JSON");
        };
    }

    private void start(Departures<?> departures, Runnable transfer) {
        try {
            transfers.start(() -> {
                try {
                    transfer.run();
                    departures.complete();
                } catch (RuntimeException e) {
                    departures.fail(e);
                }
            });
        } catch (RuntimeException e) {
            departures.fail(e);
        }
    }
}
