package io.manto.storage.read;

import io.manto.core.aggregate.Accumulator;
import io.manto.core.aggregate.AggregateCall;
import io.manto.core.error.Limits;
import io.manto.core.read.FoundRow;
import io.manto.core.read.ReadRequest;
import io.manto.core.read.ReadResult;
import io.manto.core.row.Cell;
import io.manto.core.row.Row;
import io.manto.core.schema.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects a read's rows up to its limit and its bound on bytes, or folds them into its aggregates. */
final class Page {
    private static final int CELL_OVERHEAD_BYTES = 8;
    /** Leaving out the unwanted cells of a smaller row costs more than it saves. */
    private static final int PROJECTED_ROW_BYTES = 512;

    private final Table table;
    private final ReadRequest request;
    private final Accumulator[] accumulators;
    private final List<FoundRow> rows = new ArrayList<>();
    private long bytes;

    Page(Table table, ReadRequest request) {
        this.table = table;
        this.request = request;
        accumulators = new Accumulator[request.aggregates().size()];
        for (int i = 0; i < accumulators.length; i++) {
            AggregateCall call = request.aggregates().get(i);
            accumulators[i] = call.function().start(call.argumentType(table));
        }
    }

    /** Says whether there is room for more. The limit counts rows that come back, so it never stops an aggregate. */
    boolean add(byte[] position, Row row) {
        for (int i = 0; i < accumulators.length; i++) {
            accumulators[i].add(request.aggregates().get(i).argument(table, row));
        }
        if (accumulators.length == 0 || rows.isEmpty()) {
            keep(position, row);
        }
        return accumulators.length > 0 || (rows.size() < request.window().limit() && bytes < Limits.PAGE_BYTES);
    }

    ReadResult finish(byte @Nullable [] resumeAfter, Work work) {
        List<byte[]> partials = accumulators.length == 0
                ? List.of()
                : Arrays.stream(accumulators).map(Accumulator::state).toList();
        return new ReadResult(rows, resumeAfter, partials, work.entries(), work.rows());
    }

    private void keep(byte[] position, Row row) {
        BitSet columns = request.columns();
        long size = size(row);
        if (columns != null && size > PROJECTED_ROW_BYTES) {
            List<Cell> cells = new ArrayList<>(row.cells());
            cells.removeIf(cell -> cell.columnId() >= 0 && !columns.get(cell.columnId()));
            Row projected = new Row(row.key(), cells);
            rows.add(new FoundRow(position, projected));
            bytes += position.length + size(projected);
        } else {
            rows.add(new FoundRow(position, row));
            bytes += position.length + size;
        }
    }

    private static long size(Row row) {
        long size = 0;
        for (int i = 0; i < row.cells().size(); i++) {
            Cell cell = row.cells().get(i);
            size += CELL_OVERHEAD_BYTES + length(cell.path()) + length(cell.value());
        }
        return size;
    }

    private static int length(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }
}
