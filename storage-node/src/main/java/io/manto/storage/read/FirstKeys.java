package io.manto.storage.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the first few distinct keys of all that it is offered, in bounded memory. */
final class FirstKeys {
    static final int MAX_COUNT = 1 << 16;
    private static final int MAX_BYTES = 4 << 20;

    private final int count;
    private final Direction direction;
    private final List<byte[]> keys = new ArrayList<>();
    private long bytes;
    /** The first key that had to go. */
    private byte @Nullable [] threshold;

    FirstKeys(long count, Direction direction) {
        this.count = (int) Math.min(count, MAX_COUNT);
        this.direction = direction;
    }

    void offer(byte[] key) {
        if (threshold == null || direction.compare(key, threshold) < 0) {
            keys.add(key);
            bytes += key.length;
            if (keys.size() >= 2 * count || bytes >= 2 * MAX_BYTES) {
                trim();
            }
        }
    }

    List<byte[]> sorted() {
        trim();
        return keys;
    }

    /** Whether {@link #sorted} gave every key. */
    boolean isComplete() {
        return threshold == null;
    }

    private void trim() {
        keys.sort(direction::compare);
        int kept = 0;
        bytes = 0;
        for (int i = 0; i < keys.size(); i++) {
            byte[] key = keys.get(i);
            if (kept > 0 && Arrays.equals(key, keys.get(kept - 1))) {
                continue;
            }
            if (kept == count || bytes >= MAX_BYTES) {
                threshold = key;
                break;
            }
            keys.set(kept++, key);
            bytes += key.length;
        }
        keys.subList(kept, keys.size()).clear();
    }
}
