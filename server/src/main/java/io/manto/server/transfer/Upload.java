package io.manto.server.transfer;

import com.google.protobuf.UnsafeByteOperations;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import io.manto.api.v1.BulkGrpc;
import io.manto.api.v1.WriteRequest;
import io.manto.api.v1.WriteResponse;
import io.manto.server.client.Client;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Sends a file from a second thread, while this one reports what becomes of its rows. */
public final class Upload {
    private static final int MESSAGE_BYTES = 256 << 10;

    private final Transfer transfer;
    private final Map<String, String> options;

    private volatile long sentBytes;
    private volatile @Nullable IOException unreadable;
    private @Nullable WriteResponse totals;

    public Upload(Transfer transfer, ReadingOptions options) {
        this.transfer = transfer;
        this.options = options.given();
    }

    /** Whether every row was taken. It throws what stopped the load. */
    public boolean run(Client client) throws InterruptedException {
        WriteRequest first = WriteRequest.newBuilder()
                .setKeyspace(transfer.keyspace())
                .setTable(transfer.table())
                .setFormat(transfer.format())
                .putAllOptions(options)
                .build();
        try (InputStream stored = transfer.isPipe() ? System.in : Files.newInputStream(transfer.file());
                InputStream file = transfer.isGzipped() ? new GZIPInputStream(stored, MESSAGE_BYTES) : stored) {
            long size = transfer.isPipe() || transfer.isGzipped() ? 0 : Files.size(transfer.file());
            BlockingClientCall<WriteRequest, WriteResponse> call =
                    BulkGrpc.newBlockingV2Stub(client.channel()).write();
            Thread sender = new Thread(() -> send(first, file, call), "manto-upload");
            sender.setDaemon(true);
            sender.start();
            return receive(call, size);
        } catch (IOException e) {
            throw transfer.cannot("read", e);
        } catch (StatusException e) {
            IOException cause = unreadable;
            if (totals != null && totals.getWritten() + totals.getRejected() > 0) {
                transfer.err().println(summary(totals) + ", and then stopped");
            }
            throw cause == null ? client.explain(e) : transfer.cannot("read", cause);
        }
    }

    private void send(WriteRequest first, InputStream file, BlockingClientCall<WriteRequest, WriteResponse> call) {
        try {
            for (boolean open = call.write(first); open; ) {
                byte[] data = new byte[MESSAGE_BYTES];
                int length = file.read(data);
                if (length < 0) {
                    call.halfClose();
                    return;
                }
                open = call.write(WriteRequest.newBuilder()
                        .setData(UnsafeByteOperations.unsafeWrap(data, 0, length))
                        .build());
                advance(length);
            }
        } catch (IOException e) {
            unreadable = e;
            call.cancel("The file cannot be read", e);
        } catch (StatusException | InterruptedException e) {
            // The reading thread has the same status.
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the sender writes it.
    private void advance(int bytes) {
        sentBytes += bytes;
    }

    private boolean receive(BlockingClientCall<WriteRequest, WriteResponse> call, long size)
            throws StatusException, InterruptedException {
        WriteResponse last = WriteResponse.getDefaultInstance();
        Progress progress = transfer.progress(size > 0);
        try (progress) {
            for (WriteResponse response = call.read(); response != null; response = call.read()) {
                totals = last = response;
                response.getNotesList().forEach(note -> progress.say("Note: " + note));
                for (WriteResponse.Rejection row : response.getRejectionsList()) {
                    progress.say("Rejected line " + row.getLine() + ": " + row.getCause());
                }
                progress.show(size == 0 ? 0 : (double) sentBytes / size, Progress.rows(response.getWritten()));
            }
        }
        transfer.out().println(summary(last) + " in " + progress.elapsed());
        return last.getRejected() == 0;
    }

    private String summary(WriteResponse counts) {
        return (options.containsKey("dry-run") ? "Would import " : "Imported ") + Progress.rows(counts.getWritten())
                + " into " + transfer.qualifiedName()
                + (counts.getRejected() == 0 ? "" : " and rejected " + Progress.rows(counts.getRejected()));
    }
}
