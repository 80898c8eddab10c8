package io.manto.gateway.system;

import io.manto.core.row.Row;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.gateway.engine.VirtualTable;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A table whose rows depend on the schema alone, computed once for the latest version. */
final class RememberedTable implements VirtualTable {
    private final VirtualTable source;
    private volatile @Nullable Memory memory;

    private record Memory(long schemaVersion, CompletableFuture<List<Row>> rows) {}

    RememberedTable(VirtualTable source) {
        this.source = source;
    }

    @Override
    public Table table() {
        return source.table();
    }

    @Override
    public CompletableFuture<List<Row>> rows(Schema schema) {
        Memory known = memory;
        if (known == null || known.schemaVersion() != schema.version()) {
            known = new Memory(schema.version(), source.rows(schema));
            memory = known;
        }
        return known.rows();
    }
}
