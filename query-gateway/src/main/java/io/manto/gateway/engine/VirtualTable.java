package io.manto.gateway.engine;

import io.manto.core.row.Row;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A read-only table whose rows are computed on demand, and then filtered, projected and paged like any others. */
public interface VirtualTable {
    Table table();

    /** In any order; see {@link Row#of}. */
    CompletableFuture<List<Row>> rows(Schema schema);
}
