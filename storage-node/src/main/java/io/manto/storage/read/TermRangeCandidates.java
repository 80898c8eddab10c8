package io.manto.storage.read;

import io.manto.core.key.KeyRange;
import io.manto.storage.store.Cursor;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows with any term in a range. Their entries are in the order of the terms, so it has to pick out the
 * first few keys. In a large range it sifts for them; otherwise, or if those were not enough, it reads every entry.
 */
final class TermRangeCandidates implements Candidates {
    private static final int GROWTH = 16;

    /** Sifting reads about this many entries for each key that it finds. */
    private static final int SIFTED_PER_KEY = 16;

    /** So that a few stale entries do not cost a second pass. */
    private static final int SPARE_KEYS = 4;

    private final Entries entries;
    private final KeyRange terms;
    private final KeyRange keys;
    private final Direction direction;
    private long batchSize;
    private List<byte[]> batch = List.of();
    private int position;
    private boolean isLastBatch;
    private boolean shouldSift;

    TermRangeCandidates(Entries entries, KeyRange terms, KeyRange keys, Direction direction, long wanted, long size) {
        this.entries = entries;
        this.terms = terms;
        this.keys = keys;
        this.direction = direction;
        this.batchSize = wanted + wanted / 16 + SPARE_KEYS;
        this.shouldSift = entries.canSift() && !direction.isReverse() && size > batchSize * SIFTED_PER_KEY;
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
