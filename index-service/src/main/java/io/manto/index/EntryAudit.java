package io.manto.index;

import io.manto.core.bytes.Bytes;
import io.manto.core.index.IndexTerms;
import io.manto.core.key.RowKey;
import io.manto.core.key.ShardMap;
import io.manto.core.row.KeyText;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.core.type.Identifiers;
import io.manto.core.type.ScalarType;
import io.manto.core.type.ValueText;
import io.manto.delivery.check.Audit;
import io.manto.delivery.check.Cut;
import io.manto.delivery.check.Fact;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks an index of any kind: it has an entry for each term of each row, on the right shard, and no other. */
record EntryAudit(Table table, Index index, ShardMap shards) implements Audit {
    @Override
    public CompletableFuture<@Nullable Void> expected(Cut cut, Consumer<Fact> facts) {
        return cut.tableRows(table, (source, row, seenBy) -> {
            for (byte[] term : IndexTerms.of(table, index, row)) {
                int shard = index.kind() == Index.Kind.GLOBAL ? shards.shardOfTerm(term) : source;
                if (seenBy.test(shard)) {
                    facts.accept(new EntryFact(this, shard, term, row.key().bytes(), row));
                }
            }
        });
    }

    @Override
    public CompletableFuture<@Nullable Void> found(Cut cut, Consumer<Fact> facts) {
        return cut.indexEntries(
                index, (entry, shard) -> facts.accept(new EntryFact(this, shard, entry.term(), entry.rowKey(), null)));
    }

    /** Terms and clustering keys are one-way, so without its row an entry shows them only as bytes. */
    private record EntryFact(
            EntryAudit audit,
            int shard,
            byte[] term,
            byte[] rowKey,
            @Nullable Row row) implements Fact {
        @Override
        public byte[] key() {
            return Bytes.concat(term, rowKey);
        }

        @Override
        public byte[] content() {
            return Bytes.EMPTY;
        }

        @Override
        public String name() {
            return KeyText.of(audit.table(), row == null ? new RowKey(rowKey, new byte[0][]) : row.key());
        }

        @Override
        public Map<String, String> details() {
            Map<String, String> details = new LinkedHashMap<>();
            Column column = audit.table().column(audit.index().columnId());
            if (row == null) {
                details.put("row key", hex(rowKey));
            } else {
                details.put("column " + Identifiers.quoteIfNeeded(column.name()), literal(row, column));
            }
            details.put("term", hex(term));
            return details;
        }

        private static String literal(Row row, Column column) {
            return ValueText.toLiteral(column.type(), row.value(column));
        }

        private static String hex(byte[] bytes) {
            return ValueText.toLiteral(ScalarType.BLOB, bytes);
        }
    }
}
