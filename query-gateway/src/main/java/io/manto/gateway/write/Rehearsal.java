package io.manto.gateway.write;

import io.manto.core.command.Mutation;
import io.manto.core.key.KeyRange;
import io.manto.core.merge.RowSize;
import io.manto.core.merge.RowUpdate;
import io.manto.core.predicate.Predicate;
import io.manto.core.read.Freshness;
import io.manto.core.read.ReadRequest;
import io.manto.core.read.ReadResult;
import io.manto.core.row.Row;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.service.StorageService;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A shard refuses a command that names a list position it does not have or makes a row too large, but cannot take back
 * what other shards have written. So a write across shards looks first.
 */
final class Rehearsal {
    private Rehearsal() {}

    static CompletableFuture<@Nullable Void> check(
            StorageService storage, Schema schema, Map<Integer, List<Mutation>> parts) {
        List<CompletableFuture<?>> checks = new ArrayList<>();
        parts.forEach((shard, mutations) -> {
            for (Mutation mutation : mutations) {
                if (mutation instanceof Mutation.RowWrite write && write.canFail()) {
                    Table table = Objects.requireNonNull(schema.findTable(write.tableId()));
                    checks.add(storage.read(shard, rowOf(write, table, schema))
                            .thenAccept(found -> rehearse(write, table, found)));
                }
            }
        });
        return Futures.allDone(checks);
    }

    private static ReadRequest rowOf(Mutation.RowWrite write, Table table, Schema schema) {
        KeyRange range = KeyRange.prefixed(
                write.key().isStatic()
                        ? write.key().partitionPrefix()
                        : write.key().bytes());
        return new ReadRequest(
                new Freshness(schema.version(), false),
                table.storageId(),
                List.of(range),
                null,
                Predicate.ALWAYS,
                ReadRequest.Shape.PLAIN,
                new ReadRequest.Window(null, 0, 1),
                List.of(),
                null);
    }

    /** Throws what the shard would answer. */
    private static void rehearse(Mutation.RowWrite write, Table table, ReadResult found) {
        Row row = found.rows().isEmpty()
                ? Row.empty(write.key())
                : found.rows().get(0).row();
        RowUpdate update = new RowUpdate(table, row, 0);
        update.add(write, Long.MAX_VALUE);
        RowSize.checkGrowth(row, update.result(RowUpdate.NOT_DELETED));
    }
}
