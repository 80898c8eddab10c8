package io.manto.storage.read;

import io.manto.core.key.KeyRange;
import io.manto.storage.store.Cursor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows with any term in a range. Their entries are in the order of the terms, so it reads them all and keeps the
 * first few keys; if those are not enough, it reads them again for many more.
 */
final class TermRangeCandidates implements Candidates {
    private static final int GROWTH = 16;

    private final Entries entries;
    private final KeyRange terms;
    private final KeyRange keys;
    private final Direction direction;
    private long batchSize;
    private List<byte[]> batch = List.of();
    private int position;
    private boolean isLastBatch;

    TermRangeCandidates(Entries entries, KeyRange terms, KeyRange keys, Direction direction, long wanted) {
        this.entries = entries;
        this.terms = terms;
        this.keys = keys;
        this.direction = direction;
        this.batchSize = wanted;
    }

    @Override
    public byte @Nullable [] seek(byte[] cut) {
        while (position < batch.size() && direction.isBehind(batch.get(position), cut)) {
            position++;
        }
        if (position == batch.size() && !isLastBatch) {
            refill(direction.from(keys, cut));
        }
        return position < batch.size() ? batch.get(position) : null;
    }

    private void refill(KeyRange ahead) {
        FirstKeys first = new FirstKeys(batchSize, direction);
        Cursor cursor = entries.cursor(terms, Direction.FORWARD);
        while (cursor.next()) {
            byte[] key = entries.rowKey(cursor);
            if (ahead.contains(key)) {
                first.offer(key);
            }
        }
        batch = first.sorted();
        position = 0;
        isLastBatch = first.isComplete();
        batchSize = Math.min(batchSize * GROWTH, FirstKeys.MAX_COUNT);
    }
}
