package io.manto.view;

import io.manto.core.key.ShardMap;
import io.manto.core.row.Row;
import io.manto.delivery.check.Audit;
import io.manto.delivery.check.Cut;
import io.manto.delivery.check.Fact;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks a view that has one row for each row of its table: keys, values, timestamps and TTLs. */
record RowAudit(ViewQuery query, ShardMap shards) implements Audit {
    @Override
    public CompletableFuture<@Nullable Void> expected(Cut cut, Consumer<Fact> facts) {
        RowDerivation derivation = new RowDerivation(query, shards);
        return cut.tableRows(query.base(), (source, row, seenBy) -> {
            Row viewRow = derivation.viewRow(row);
            if (viewRow != null && seenBy.test(shards.shardOf(viewRow.key().token()))) {
                facts.accept(
                        new ViewFact(query.view(), shards.shardOf(viewRow.key().token()), viewRow));
            }
        });
    }

    @Override
    public CompletableFuture<@Nullable Void> found(Cut cut, Consumer<Fact> facts) {
        return cut.viewRows(query.view(), (row, shard) -> facts.accept(new ViewFact(query.view(), shard, row)));
    }
}
