package io.manto.gateway.system;

import io.manto.core.row.Row;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.gateway.engine.VirtualTable;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/** A virtual table made of a definition and a function that lists its rows. */
public record ComputedTable(Table table, Function<Schema, CompletableFuture<Stream<Cells>>> contents)
        implements VirtualTable {
    /** For rows that need no wait. */
    public static ComputedTable of(Table table, Function<Schema, Stream<Cells>> contents) {
        return new ComputedTable(table, schema -> CompletableFuture.completedFuture(contents.apply(schema)));
    }

    /** For a table that tools read, about something that Manto does not have. */
    static ComputedTable empty(Table table) {
        return of(table, schema -> Stream.empty());
    }

    @Override
    public CompletableFuture<List<Row>> rows(Schema schema) {
        return contents.apply(schema)
                .thenApply(rows -> rows.map(cells -> cells.toRow(table)).toList());
    }
}
