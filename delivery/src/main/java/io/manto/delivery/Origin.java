package io.manto.delivery;

import io.manto.core.schema.Schema;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Where a stream's items come from. A sequence names the same item whenever it is read, and whoever reads it. */
public interface Origin<T> {
    /** What follows {@code sequence}, or what is settled if that is later. It may wait a while for an item. */
    CompletableFuture<Page<T>> read(long sequence, int maxBytes);

    /** Records that all items up to and with {@code sequence} are delivered, so that no one need read them again. */
    CompletableFuture<?> settle(long sequence);

    /**
     * One read's worth of a stream. Sequences start from 1, and may have gaps.
     *
     * @param settled how far anyone is known to have delivered
     * @param end no item up to and with this sequence is still to be read
     * @param newest how far the stream reaches
     */
    record Page<T>(long settled, List<Item<T>> items, long end, long newest) {}

    /** An item, and the schema by which it is mapped. */
    record Item<T>(long sequence, Schema schema, T value) {}
}
