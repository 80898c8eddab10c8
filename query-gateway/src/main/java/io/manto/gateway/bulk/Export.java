package io.manto.gateway.bulk;

import static io.manto.core.type.Identifiers.quoteIfNeeded;

import com.google.protobuf.UnsafeByteOperations;
import io.manto.api.v1.ExportResponse;
import io.manto.core.bulk.BulkService;
import io.manto.core.bulk.FileEncoder;
import io.manto.core.bulk.FileFormat;
import io.manto.core.command.Mutation;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.schema.ColumnSpec;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Prepared;
import io.manto.gateway.engine.Result;
import io.manto.gateway.frontend.Answer;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Pages through {@code SELECT *} as the caller, and sends the pages as one file. */
record Export(Engine engine, BulkService bulk, Caller caller, String keyspace, String table) {
    private static final int PAGE_ROWS = 10_000;

    void run(FileFormat format, Consumer<ExportResponse> client) {
        if (keyspace.isEmpty() || table.isEmpty()) {
            throw ErrorCode.INVALID.exception("An export needs a keyspace and a table");
        }
        Prepared select =
                engine.prepare(caller, "SELECT * FROM " + quoteIfNeeded(keyspace) + "." + quoteIfNeeded(table));
        Result.Rows page = read(select, null);
        List<ColumnSpec> columns = page.columns();
        FileEncoder encoder = bulk.encoder(format, columns);
        ExportResponse.Builder response = ExportResponse.newBuilder();
        while (true) {
            boolean last = page.pagingState() == null;
            if (last || !page.rows().isEmpty()) {
                response.setProgress(
                        last ? 1 : bulk.position(columns, page.rows().get(0)));
            }
            response.setRows(response.getRows() + page.rows().size());
            send(encoder.encode(page.rows(), last), response, client);
            if (last) {
                return;
            }
            page = read(select, page.pagingState());
            if (!page.columns().equals(columns)) {
                throw ErrorCode.INVALID.exception("The columns of %s changed during the export", table);
            }
        }
    }

    private Result.Rows read(Prepared select, byte @Nullable [] pagingState) {
        Options options = new Options(List.of(), PAGE_ROWS, pagingState, Mutation.NO_TIMESTAMP, null);
        return (Result.Rows) Answer.of(Transfers.await(engine.execute(caller, select, options)), options)
                .result();
    }

    private static void send(byte[] data, ExportResponse.Builder response, Consumer<ExportResponse> client) {
        int start = 0;
        do {
            int length = Math.min(Limits.PIECE_BYTES, data.length - start);
            client.accept(response.setData(UnsafeByteOperations.unsafeWrap(data, start, length))
                    .build());
            start += length;
        } while (start < data.length);
    }
}
