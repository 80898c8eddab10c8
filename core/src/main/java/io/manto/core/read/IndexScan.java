package io.manto.core.read;

import io.manto.core.key.KeyRange;
import java.util.List;

/** The candidates that a table's local and partition indexes give. */
public sealed interface IndexScan {
    /** The rows that have this term; see {@link io.manto.core.index.IndexTerms}. */
    record Term(int storageId, byte[] term) implements IndexScan {}

    /** The rows that have any term in this range. */
    record TermRange(int storageId, KeyRange terms) implements IndexScan {}

    /** The row or partition with this key, which needs no index. */
    record Key(byte[] prefix) implements IndexScan {}

    record Intersection(List<IndexScan> parts) implements IndexScan {}

    record Union(List<IndexScan> parts) implements IndexScan {}
}
