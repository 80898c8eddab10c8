package io.manto.gateway.bulk;

import static io.manto.core.error.ErrorCode.INVALID;

import io.grpc.stub.StreamObserver;
import io.manto.api.v1.Format;
import io.manto.api.v1.Row;
import io.manto.api.v1.WriteRequest;
import io.manto.api.v1.WriteResponse;
import io.manto.core.bulk.Load;
import io.manto.core.bulk.LoadListener;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.frontend.Failures;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One {@code Bulk/Write}. It observes requests on the call's thread, and does all else on the transfer's. */
final class WriteCall implements StreamObserver<WriteRequest>, LoadListener {
    /** The next arrives while one is being written. */
    private static final int MESSAGES_AHEAD = 2;

    private static final int REJECTIONS_IN_MESSAGE = 500;

    private final Transfers transfers;
    private final Caller caller;
    private final Arrivals<WriteRequest> requests =
            new Arrivals<>(() -> departures().request(1));
    private final Departures<WriteResponse> departures;
    private final WriteResponse.Builder report = WriteResponse.newBuilder();

    WriteCall(Transfers transfers, Caller caller, StreamObserver<WriteResponse> responses) {
        this.transfers = transfers;
        this.caller = caller;
        departures = new Departures<>(responses, requests::cutOff);
    }

    Departures<WriteResponse> departures() {
        return departures;
    }

    void run() {
        departures.request(MESSAGES_AHEAD);
        WriteRequest first = requests.take();
        if (first == null || first.getKeyspace().isEmpty() || first.getTable().isEmpty()) {
            throw INVALID.exception("The first message must name a keyspace and a table");
        }
        Load load = transfers.load(caller, first.getKeyspace(), first.getTable(), this);
        try (load) {
            if (first.getFormat() == Format.ROWS) {
                addRows(load, first);
            } else {
                addFile(load, first);
            }
        } finally {
            departures.sendLast(report.build());
        }
    }

    private void addRows(Load load, WriteRequest first) {
        if (first.getOptionsCount() > 0) {
            throw INVALID.exception("Options are for a file, and the format is ROWS");
        }
        TypedRows rows = new TypedRows(load.table(), first.getColumnsList());
        long line = 0;
        for (WriteRequest request = first; request != null; request = next(first)) {
            if (!request.getData().isEmpty()) {
                throw INVALID.exception("A message has data, but the first gave no file's format");
            }
            for (Row row : request.getRowsList()) {
                load.add(++line, () -> rows.read(row));
            }
            if (!requests.isReady()) {
                load.flush();
                sendRejections(1);
            }
        }
    }

    private void addFile(Load load, WriteRequest first) {
        if (first.getColumnsCount() > 0) {
            throw INVALID.exception("For a file, give columns as an option");
        }
        load.addFile(
                GrpcBulk.fileFormat(first.getFormat()),
                first.getOptionsMap(),
                new ArrivingBytes<>(data(first), requests, request -> data(sameTable(first, request))));
    }

    private @Nullable WriteRequest next(WriteRequest first) {
        WriteRequest request = requests.take();
        return request == null ? null : sameTable(first, request);
    }

    private static WriteRequest sameTable(WriteRequest first, WriteRequest later) {
        if (!(later.getKeyspace().isEmpty() || later.getKeyspace().equals(first.getKeyspace()))
                || !(later.getTable().isEmpty() || later.getTable().equals(first.getTable()))
                || !(later.getColumnsCount() == 0 || later.getColumnsList().equals(first.getColumnsList()))) {
            throw INVALID.exception("A stream keeps the table and the columns of its first message");
        }
        return later;
    }

    private static ByteBuffer data(WriteRequest request) {
        if (request.getRowsCount() > 0) {
            throw INVALID.exception("A message has rows, but the first gave a file's format");
        }
        return request.getData().asReadOnlyByteBuffer();
    }

    @Override
    public void written(int rows) {
        report.setWritten(report.getWritten() + rows);
        send();
    }

    @Override
    public void rejected(long line, String cause) {
        report.setRejected(report.getRejected() + 1)
                .addRejections(
                        WriteResponse.Rejection.newBuilder().setLine(line).setCause(Failures.shorten(cause)));
        sendRejections(REJECTIONS_IN_MESSAGE);
    }

    @Override
    public void note(String text) {
        report.addNotes(text);
    }

    private void sendRejections(int atLeast) {
        if (report.getRejectionsCount() >= atLeast) {
            send();
        }
    }

    private void send() {
        departures.send(report.build());
        report.clearRejections().clearNotes();
    }

    @Override
    public void onNext(WriteRequest request) {
        requests.add(request);
    }

    @Override
    public void onCompleted() {
        requests.end();
    }

    @Override
    public void onError(Throwable cause) {
        requests.cutOff();
    }
}
