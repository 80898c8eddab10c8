package io.manto.core.read;

import io.manto.core.aggregate.AggregateCall;
import io.manto.core.key.KeyRange;
import io.manto.core.predicate.Predicate;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A read of one shard's rows of a table or view. Only live rows come back, each with its partition's static cells.
 *
 * @param storageId the table's. If it or an index of the scan has been retired, the read fails with SCHEMA_CHANGED.
 * @param ranges ascending and disjoint; they may reach beyond the shard
 * @param scan narrows the candidates. It never changes the answer, since each must still pass {@code filter}.
 * @param aggregates if any, the rows are folded into partial results and only the first comes back
 * @param columns the ids of the columns that the caller needs; the cells of others may be left out. Null for all.
 */
public record ReadRequest(
        Freshness freshness,
        int storageId,
        List<KeyRange> ranges,
        @Nullable IndexScan scan,
        Predicate filter,
        Shape shape,
        Window window,
        List<AggregateCall> aggregates,
        @Nullable BitSet columns) {

    /**
     * Which rows count, and in what order.
     *
     * @param orderIndex the storage id of a local or partition index of a whole value, to get rows by that value (nulls
     *     lowest) and then primary key; or {@link #KEY_ORDER}
     * @param reversed turns the whole order round
     * @param staticRows whether a partition with a live static row and no other live row counts as one row
     * @param perPartitionLimit 1 for DISTINCT; only in key order
     */
    public record Shape(int orderIndex, boolean reversed, boolean staticRows, int perPartitionLimit) {
        public static final int KEY_ORDER = 0;
        public static final Shape PLAIN = new Shape(KEY_ORDER, false, true, Integer.MAX_VALUE);
    }

    /**
     * The part of the answer that is wanted now.
     *
     * @param after a {@link FoundRow#position} or {@link ReadResult#resumeAfter} of the same order, from any shard. It
     *     may be forged, which must do no more than skip rows or give INVALID.
     * @param rowsInPartition how many rows the partition of {@code after} has already given
     */
    public record Window(byte @Nullable [] after, int rowsInPartition, int limit) {}
}
