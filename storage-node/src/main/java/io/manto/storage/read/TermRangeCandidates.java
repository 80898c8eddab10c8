package io.manto.storage.read;

import io.manto.core.key.KeyRange;
import io.manto.storage.store.Cursor;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows with any term in a range. Their entries are in the order of the terms, so it has to pick out the
 * first few keys. It may sift for the first batch; otherwise, or if those were not enough, it reads every entry.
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
    private boolean shouldSift;

    TermRangeCandidates(
            Entries entries, KeyRange terms, KeyRange keys, Direction direction, long batchSize, boolean sift) {
        this.entries = entries;
        this.terms = terms;
        this.keys = keys;
        this.direction = direction;
        this.batchSize = batchSize;
        this.shouldSift = sift;
    }

    @Override
    public byte @Nullable [] seek(byte[] cut) {
        while (position < batch.size() && direction.isBehind(batch.get(position), cut)) {
            position++;
        }
        while (position == batch.size() && !isLastBatch) {
            refill(direction.from(keys, cut));
        }
        return position < batch.size() ? batch.get(position) : null;
    }

    private void refill(KeyRange ahead) {
        FirstKeys first = new FirstKeys(batchSize, direction);
        Consumer<byte[]> collect = key -> {
            if (ahead.contains(key)) {
                first.offer(key);
            }
        };
        if (shouldSift) {
            entries.sift(terms, ahead.start(), (int) batchSize, collect);
        } else {
            for (Cursor cursor = entries.cursor(terms, Direction.FORWARD); cursor.next(); ) {
                collect.accept(entries.rowKey(cursor));
            }
        }
        batch = first.sorted();
        position = 0;
        isLastBatch = first.isComplete() && !shouldSift;
        shouldSift = false;
        batchSize = Math.min(batchSize * GROWTH, FirstKeys.MAX_COUNT);
    }
}
