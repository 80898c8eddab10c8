package io.manto.gateway.grpc;

import com.google.protobuf.UnsafeByteOperations;
import io.grpc.Metadata;
import io.grpc.StatusRuntimeException;
import io.manto.api.v1.Column;
import io.manto.api.v1.ExecuteResponse;
import io.manto.api.v1.Failure;
import io.manto.api.v1.PrepareResponse;
import io.manto.api.v1.Row;
import io.manto.api.v1.SchemaChange;
import io.manto.core.error.MantoException;
import io.manto.core.schema.ColumnSpec;
import io.manto.gateway.engine.Prepared;
import io.manto.gateway.engine.Result;
import io.manto.gateway.frontend.Answer;
import io.manto.gateway.frontend.Failures;
import io.manto.gateway.frontend.Statuses;
import java.util.ArrayList;
import java.util.List;

/** The engine's results and failures as messages. */
public final class Responses {
    private static final Metadata.Key<String> ERROR_CODE =
            Metadata.Key.of(Statuses.GRPC_TRAILER, Metadata.ASCII_STRING_MARSHALLER);

    private Responses() {}

    /** What ends a call that failed. */
    public static StatusRuntimeException toStatus(Throwable cause) {
        MantoException failure = Failures.explain(cause);
        Metadata trailers = new Metadata();
        trailers.put(ERROR_CODE, failure.code().name());
        return Statuses.of(failure.code())
                .grpc()
                .toStatus()
                .withDescription(failure.getMessage())
                .asRuntimeException(trailers);
    }

    static Failure toFailure(Throwable cause) {
        MantoException failure = Failures.explain(cause);
        return Failure.newBuilder()
                .setCode(failure.code().name())
                .setMessage(failure.getMessage())
                .setStatus(Statuses.of(failure.code()).grpc().value())
                .build();
    }

    static PrepareResponse of(Prepared statement) {
        return PrepareResponse.newBuilder()
                .setPreparedId(UnsafeByteOperations.unsafeWrap(statement.id()))
                .addAllVariables(describe(statement.variables()))
                .addAllColumns(describe(statement.columns()))
                .build();
    }

    static ExecuteResponse of(Answer answer, boolean withColumns) {
        ExecuteResponse.Builder response = ExecuteResponse.newBuilder();
        if (answer.result() instanceof Result.Rows page) {
            addPage(response, page, withColumns);
        } else if (answer.result() instanceof Result.KeyspaceChosen chosen) {
            response.setKeyspace(chosen.keyspace());
        } else if (answer.result() instanceof Result.SchemaChanged changed) {
            response.setSchemaChange(SchemaChange.newBuilder()
                    .setChange(changed.change().name())
                    .setTarget(changed.target().name())
                    .setKeyspace(changed.keyspace())
                    .setName(changed.name()));
        }
        if (!answer.warnings().isEmpty()) {
            response.addAllWarnings(answer.warnings());
        }
        if (answer.traceId() != null) {
            response.setTraceId(answer.traceId().toString());
        }
        return response.build();
    }

    private static void addPage(ExecuteResponse.Builder response, Result.Rows page, boolean withColumns) {
        List<ColumnSpec> columns = page.columns();
        if (withColumns) {
            response.addAllColumns(describe(columns));
        }
        for (byte[][] values : page.rows()) {
            Row.Builder row = Row.newBuilder();
            for (int i = 0; i < values.length; i++) {
                row.addValues(ValueWriter.write(columns.get(i).type(), values[i]));
            }
            response.addRows(row);
        }
        if (page.pagingState() != null) {
            response.setPagingState(UnsafeByteOperations.unsafeWrap(page.pagingState()));
        }
    }

    private static List<Column> describe(List<ColumnSpec> columns) {
        List<Column> described = new ArrayList<>(columns.size());
        for (ColumnSpec column : columns) {
            described.add(Column.newBuilder()
                    .setName(column.name())
                    .setType(column.type().toCql())
                    .build());
        }
        return described;
    }
}
