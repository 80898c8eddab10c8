package io.manto.index;

import io.manto.core.command.DerivedWrite;
import io.manto.core.index.IndexTerms;
import io.manto.core.key.RowKey;
import io.manto.core.key.ShardMap;
import io.manto.core.row.Row;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.delivery.Writes;
import io.manto.delivery.derive.Derivation;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A global index. A change removes the terms that the row has lost, and adds those that it has gained. */
record EntryDerivation(Table table, Index index, ShardMap shards) implements Derivation {
    @Override
    public void derive(@Nullable Row before, @Nullable Row after, Writes writes) {
        Row row = after == null ? before : after;
        if (row == null) {
            return;
        }
        List<byte[]> had = terms(before);
        List<byte[]> has = terms(after);
        sendDifference(had, has, row.key(), false, writes);
        sendDifference(has, had, row.key(), true, writes);
    }

    private List<byte[]> terms(@Nullable Row row) {
        return row == null ? List.of() : IndexTerms.of(table, index, row);
    }

    private void sendDifference(List<byte[]> terms, List<byte[]> except, RowKey key, boolean present, Writes writes) {
        for (byte[] term : terms) {
            if (Collections.binarySearch(except, term, Arrays::compareUnsigned) < 0) {
                writes.send(
                        shards.shardOfTerm(term),
                        new DerivedWrite.IndexEntry(index.storageId(), term, key.bytes(), present));
            }
        }
    }
}
