package io.manto.storage.read;

import io.manto.core.key.KeyRange;
import io.manto.core.row.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds every row that passes the filter, and keeps the first few in an index's order. It reads none of that index. */
record SortedMatches(Read read, IndexOrder order, Page page) implements OrderedWalk {
    @Override
    public byte @Nullable [] walk(byte @Nullable [] after) {
        FirstKeys first = firstPositions(read.direction().past(KeyRange.ALL, after));
        List<byte[]> positions = first.sorted();
        for (byte[] position : positions) {
            byte[] key = order.keyOf(position);
            Row row = read.rows().resolve(key, read.rows().stored(key));
            if (row != null && !page.add(position, row)) {
                return position;
            }
        }
        return first.isComplete() ? null : positions.get(positions.size() - 1);
    }

    private FirstKeys firstPositions(KeyRange ahead) {
        FirstKeys first = new FirstKeys(read.wanted(), read.direction());
        KeyOrderWalk.Sink offer = row -> {
            byte[] position = order.positionOf(row);
            if (ahead.contains(position)) {
                first.offer(position);
            }
            return true;
        };
        read.work().liftBudget();
        new KeyOrderWalk(read, Integer.MAX_VALUE, offer).walkRanges(null);
        return first;
    }
}
