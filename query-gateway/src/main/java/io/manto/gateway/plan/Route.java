package io.manto.gateway.plan;

import io.manto.core.key.KeyRange;
import io.manto.core.read.IndexScan;
import io.manto.core.schema.Index;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The way to the rows of one execution of a query. */
public sealed interface Route {
    /** Gives the storage id of each index that finds or orders its rows, perhaps more than once. */
    void forEachIndex(RowOrder order, IntConsumer storageId);

    /**
     * Shards are asked for the rows themselves.
     *
     * @param legs in the order of the answer, unless that is an index's
     * @param rowsPerLeg an estimate, or NaN
     */
    record Direct(List<Leg> legs, @Nullable IndexScan scan, double rowsPerLeg) implements Route {
        @Override
        public void forEachIndex(RowOrder order, IntConsumer storageId) {
            if (scan != null) {
                scan.forEachIndex(storageId);
            }
            Index ordering = order.index();
            if (ordering != null) {
                storageId.accept(ordering.storageId());
            }
        }
    }

    /**
     * Global indexes are asked for keys, and then the keys' shards for the rows.
     *
     * @param local finds the rows of those branches of an OR that have only a local index
     */
    record Global(List<IndexScan.Term> terms, @Nullable IndexScan local, KeyRange keys) implements Route {
        @Override
        public void forEachIndex(RowOrder order, IntConsumer storageId) {
            terms.forEach(term -> storageId.accept(term.storageId()));
            if (local != null) {
                local.forEachIndex(storageId);
            }
        }
    }
}
