package io.manto.storage.store;

import io.manto.core.bytes.Bytes;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Copies what is still needed of some neighbouring layers into one run. A flush is a merge of one buffer. */
final class Merge {
    private static final int PAUSE_BYTES = 1 << 20;

    private final MergingCursor input;
    private final boolean reachesBottom;
    private final Retention.Expiry expiry;
    private final List<Retention.Range> abandoned;
    private int nextAbandoned;
    private byte[] key = Bytes.EMPTY;
    private byte[] value = Bytes.EMPTY;

    /** If no layer is older than these, they reach the bottom, and their tombstones have nothing left to hide. */
    Merge(List<? extends LayerCursor> newestFirst, boolean reachesBottom, Retention retention) {
        this.input = new MergingCursor(newestFirst, Bytes.EMPTY, false);
        this.reachesBottom = reachesBottom;
        this.expiry = retention.expiry();
        this.abandoned = retention.abandoned().stream()
                .sorted(Comparator.comparing(Retention.Range::start, Arrays::compareUnsigned))
                .toList();
    }

    /** Runs {@code pause} after every megabyte or so. */
    void writeTo(RunWriter output, Runnable pause) {
        long bytes = 0;
        while (skipAbandoned()) {
            bytes += copyEntry(output);
            if (bytes >= PAUSE_BYTES) {
                bytes = 0;
                pause.run();
            }
        }
    }

    private boolean skipAbandoned() {
        while (input.hasEntry() && nextAbandoned < abandoned.size()) {
            Retention.Range range = abandoned.get(nextAbandoned);
            if (input.entry().compareTo(range.start()) < 0) {
                break;
            }
            input.seek(range.end());
            nextAbandoned++;
        }
        return input.hasEntry();
    }

    private int copyEntry(RunWriter output) {
        LayerCursor entry = input.entry();
        int keyLength = entry.keyLength;
        int valueLength = entry.valueLength;
        key = keyLength <= key.length ? key : new byte[keyLength * 2];
        value = valueLength <= value.length ? value : new byte[valueLength + valueLength / 2];
        System.arraycopy(entry.key, 0, key, 0, keyLength);
        if (valueLength > 0) {
            entry.copyValue(value);
        }
        int flags = input.advance() | (reachesBottom ? Flags.FRESH : Flags.NONE);
        if (!Flags.isDeleted(flags) && expiry.isExpired(key, keyLength, value, valueLength)) {
            flags = Flags.combine(Flags.DELETED, flags);
        }
        if (flags != Flags.CANCELLED) {
            output.add(key, keyLength, value, Flags.isDeleted(flags) ? 0 : valueLength, flags);
        }
        return keyLength + valueLength;
    }
}
