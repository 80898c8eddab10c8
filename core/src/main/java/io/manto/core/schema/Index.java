package io.manto.core.schema;

import com.google.common.collect.ImmutableSortedMap;
import io.manto.core.predicate.Folding;
import java.util.Map;

/**
 * A secondary index on one column.
 *
 * @param storageId where its entries are. REBUILD and TRUNCATE give it a new one, and a new one is always built.
 * @param options as the user gave them, to be shown; {@code folding} and {@code substrings} are their meaning
 * @param substrings whether it answers LIKE patterns that start with a wildcard, as SASI's CONTAINS mode does
 */
public record Index(
        int id,
        int storageId,
        String name,
        Kind kind,
        int columnId,
        Target target,
        Spelling spelling,
        Map<String, String> options,
        Folding folding,
        boolean substrings) {
    public Index {
        options = ImmutableSortedMap.copyOf(options);
    }

    public enum Kind {
        /** With the row, by value and then primary key. */
        LOCAL,
        /** With the row, by partition, value and clustering. */
        PARTITION,
        /** On the value's shard, by value and then primary key. */
        GLOBAL
    }

    public enum Target {
        /** The value of a column that is not a collection. */
        SIMPLE,
        /** A frozen collection, whole. */
        FULL,
        KEYS,
        /** The elements of a list or set, or the values of a map. */
        VALUES,
        ENTRIES;

        /** Whether a row has exactly one entry, so that the index can give its column's order. */
        public boolean isWholeValue() {
            return this == SIMPLE || this == FULL;
        }
    }

    /** The {@code USING} clause, which changes what is shown and nothing that is stored. */
    public enum Spelling {
        LEGACY,
        SAI,
        SASI
    }

    /** The same definition as a new index, with storage of its own. */
    public Index withId(int newId) {
        return new Index(newId, newId, name, kind, columnId, target, spelling, options, folding, substrings);
    }

    public Index withStorageId(int newStorageId) {
        return new Index(id, newStorageId, name, kind, columnId, target, spelling, options, folding, substrings);
    }
}
