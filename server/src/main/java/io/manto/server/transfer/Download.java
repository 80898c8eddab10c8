package io.manto.server.transfer;

import io.grpc.StatusRuntimeException;
import io.manto.api.v1.BulkGrpc;
import io.manto.api.v1.ExportRequest;
import io.manto.api.v1.ExportResponse;
import io.manto.server.client.Client;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.zip.GZIPOutputStream;

/** Saves a table's export. */
public record Download(Transfer transfer) {
    private static final int BUFFER_BYTES = 64 << 10;

    public void run(Client client) {
        ExportRequest request = ExportRequest.newBuilder()
                .setKeyspace(transfer.keyspace())
                .setTable(transfer.table())
                .setFormat(transfer.format())
                .build();
        Path file = transfer.file();
        try {
            if (transfer.isPipe()) {
                transfer.err().println(copy(client, request, new FileOutputStream(FileDescriptor.out)));
            } else if (Files.exists(file) && !Files.isRegularFile(file)) {
                try (OutputStream device = Files.newOutputStream(file)) {
                    transfer.err().println(copy(client, request, device));
                }
            } else {
                try (Replacement replacement = new Replacement(file)) {
                    String summary = copy(client, request, replacement.output());
                    replacement.commit();
                    transfer.out().println(summary);
                }
            }
        } catch (IOException e) {
            throw transfer.cannot("write", e);
        } catch (StatusRuntimeException e) {
            throw client.explain(e);
        }
    }

    /** Returns a line that sums it up. */
    private String copy(Client client, ExportRequest request, OutputStream target) throws IOException {
        OutputStream file = transfer.isGzipped() ? new GZIPOutputStream(target, BUFFER_BYTES) : target;
        try (Progress progress = transfer.progress(true)) {
            long rows = 0;
            Iterator<ExportResponse> responses =
                    BulkGrpc.newBlockingStub(client.channel()).export(request);
            while (responses.hasNext()) {
                ExportResponse response = responses.next();
                response.getData().writeTo(file);
                rows = response.getRows();
                progress.show(response.getProgress(), Progress.rows(rows));
            }
            if (file instanceof GZIPOutputStream gzip) {
                gzip.finish();
            }
            return "Exported " + Progress.rows(rows) + " from " + transfer.qualifiedName() + " in "
                    + progress.elapsed();
        }
    }
}
