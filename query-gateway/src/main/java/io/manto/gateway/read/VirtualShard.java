package io.manto.gateway.read;

import com.google.common.collect.Lists;
import io.manto.core.key.KeyRange;
import io.manto.core.key.ShardMap;
import io.manto.core.read.FoundRow;
import io.manto.core.read.ReadRequest;
import io.manto.core.read.ReadResult;
import io.manto.core.read.TermLookup;
import io.manto.core.row.Row;
import io.manto.core.schema.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** Answers reads from the rows of a virtual table, which has one shard, no indexes and no static columns. */
final class VirtualShard implements Shards {
    static final ShardMap MAP = ShardMap.even(1);

    private final Table table;
    private final NavigableMap<byte[], Row> rows = new TreeMap<>(Arrays::compareUnsigned);

    VirtualShard(Table table, List<Row> rows) {
        this.table = table;
        rows.forEach(row -> this.rows.put(row.key().bytes(), row));
    }

    /** The page itself applies the limit of each partition, and folds the aggregates. */
    @Override
    public CompletableFuture<ReadResult> read(int shard, ReadRequest request) {
        boolean reversed = request.shape().reversed();
        byte[] after = request.window().after();
        List<FoundRow> found = new ArrayList<>();
        for (KeyRange range : reversed ? Lists.reverse(request.ranges()) : request.ranges()) {
            NavigableMap<byte[], Row> inRange = rows.subMap(range.start(), true, range.end(), false);
            (reversed ? inRange.descendingMap() : inRange).forEach((key, row) -> {
                boolean ahead =
                        after == null || Arrays.compareUnsigned(reversed ? after : key, reversed ? key : after) > 0;
                if (ahead && request.filter().test(table, row)) {
                    found.add(new FoundRow(key, row));
                }
            });
        }
        return CompletableFuture.completedFuture(new ReadResult(found, null, List.of(), 0, found.size()));
    }

    @Override
    public CompletableFuture<List<byte[]>> lookUp(int shard, TermLookup lookup) {
        throw new UnsupportedOperationException("A virtual table has no indexes");
    }
}
