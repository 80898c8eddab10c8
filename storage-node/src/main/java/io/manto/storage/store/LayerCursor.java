package io.manto.storage.store;

import io.manto.core.bytes.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Walks one buffer or run, tombstones included. Once a move has returned false it must not be used again. */
abstract sealed class LayerCursor permits BufferCursor, RunCursor {
    // Fields, not methods: a merge reads them several times for each entry.
    byte[] key = new byte[48];
    int keyLength;
    int valueLength;
    int flags;
    /** Among cursors on one key, the lowest age holds the newest version. */
    int age;

    /** To the first entry at or above the target, which must be above the present entry. */
    abstract boolean seek(byte[] target);

    abstract boolean next();

    /** To the last entry below the target, or to the last of all. */
    abstract boolean seekBelow(byte @Nullable [] target);

    abstract boolean previous();

    abstract void copyValue(byte[] destination);

    final byte[] value() {
        if (valueLength == 0) {
            return Bytes.EMPTY;
        }
        byte[] value = new byte[valueLength];
        copyValue(value);
        return value;
    }

    final int compareTo(byte[] target) {
        return Keys.compare(key, keyLength, target);
    }

    /** Sets the key's length, and keeps its present bytes. */
    final void resizeKey(int length) {
        if (length > key.length) {
            key = Arrays.copyOf(key, length * 2);
        }
        keyLength = length;
    }
}
