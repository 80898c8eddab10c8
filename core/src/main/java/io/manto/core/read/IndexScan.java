package io.manto.core.read;

import io.manto.core.key.KeyRange;
import java.util.List;
import java.util.function.IntConsumer;

/** The candidates that a table's local and partition indexes give. */
public sealed interface IndexScan {
    /** What an intersection or a union is made of. */
    default List<IndexScan> parts() {
        return List.of();
    }

    /** Gives the storage id of each of its indexes, perhaps more than once. */
    default void forEachIndex(IntConsumer storageId) {
        if (this instanceof Term term) {
            storageId.accept(term.storageId());
        } else if (this instanceof TermRange range) {
            storageId.accept(range.storageId());
        } else {
            parts().forEach(part -> part.forEachIndex(storageId));
        }
    }

    /** The rows that have this term; see {@link io.manto.core.index.IndexTerms}. */
    record Term(int storageId, byte[] term) implements IndexScan {}

    /** The rows that have any term in this range. */
    record TermRange(int storageId, KeyRange terms) implements IndexScan {}

    /** The row or partition with this key, which needs no index. */
    record Key(byte[] prefix) implements IndexScan {}

    record Intersection(List<IndexScan> parts) implements IndexScan {}

    record Union(List<IndexScan> parts) implements IndexScan {}
}
