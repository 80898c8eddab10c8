package io.manto.storage.read;

import io.manto.core.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Where rows that pass a filter may be, in key order. A candidate is a prefix: a row's key, a partition's prefix, or no
 * bytes at all for every row. Any two are therefore apart, or one lies within the other.
 */
@FunctionalInterface
interface Candidates {
    Candidates ALL = cut -> Bytes.EMPTY;

    /** The first candidate with keys ahead of the cut, or null. Cuts never move back, and nothing follows a null. */
    byte @Nullable [] seek(byte[] cut);

    static Candidates only(byte[] prefix, Direction direction) {
        return cut -> direction.isBehind(prefix, cut) ? null : prefix;
    }

    /** Turns the entries of a static column, which name static rows, into the partitions that show its value. */
    static Candidates partitionsOf(Candidates staticRows, Direction direction) {
        return cut -> {
            byte[] key = staticRows.seek(Partitions.widen(cut, direction));
            return key == null ? null : Partitions.prefixOf(key);
        };
    }
}
