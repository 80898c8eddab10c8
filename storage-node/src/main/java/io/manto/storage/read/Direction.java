package io.manto.storage.read;

import static java.util.Arrays.compareUnsigned;

import com.google.common.collect.Lists;
import io.manto.core.bytes.Bytes;
import io.manto.core.key.KeyRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The way that a read moves, so that each walk is written once. A <em>cut</em> is a place between keys: going forward the
 * keys at or above it lie ahead, and in reverse those below it. A prefix stands for all the keys that start with it.
 */
enum Direction {
    FORWARD,
    REVERSE;

    boolean isReverse() {
        return this == REVERSE;
    }

    int compare(byte[] first, byte[] second) {
        return isReverse() ? compareUnsigned(second, first) : compareUnsigned(first, second);
    }

    /** The cut at which a walk enters the range. */
    byte[] front(KeyRange range) {
        return isReverse() ? range.end() : range.start();
    }

    /** The cut at which a walk reaches the prefix. */
    byte[] before(byte[] prefix) {
        return isReverse() ? KeyRange.after(prefix) : prefix;
    }

    /** The cut at which a walk leaves the prefix. */
    byte[] beyond(byte[] prefix) {
        return isReverse() ? prefix : KeyRange.after(prefix);
    }

    /** A position that a walk reaches only when it has passed all of the prefix's keys, and no others. */
    byte[] last(byte[] prefix) {
        return isReverse() ? prefix : Bytes.concat(prefix, KeyRange.ALL.end());
    }

    /** Whether none of the prefix's keys lie ahead of the cut. */
    boolean isBehind(byte[] prefix, byte[] cut) {
        return isReverse()
                ? compareUnsigned(prefix, cut) >= 0
                : compareUnsigned(prefix, cut) < 0 && !Bytes.startsWith(cut, prefix);
    }

    /** What lies ahead of the cut. */
    KeyRange from(KeyRange range, byte[] cut) {
        if (compare(cut, front(range)) <= 0) {
            return range;
        }
        return isReverse() ? new KeyRange(range.start(), cut) : new KeyRange(cut, range.end());
    }

    /** What is left once the prefix has been walked; all of it, if there is no prefix. */
    KeyRange past(KeyRange range, byte @Nullable [] prefix) {
        return prefix == null ? range : from(range, beyond(prefix));
    }

    <T> List<T> order(List<T> ascending) {
        return isReverse() ? Lists.reverse(ascending) : ascending;
    }
}
