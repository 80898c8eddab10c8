package io.manto.gateway.read;

import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;
import io.manto.core.key.ShardMap;
import io.manto.core.read.IndexScan;
import io.manto.core.read.ReadRequest;
import io.manto.core.schema.Table;
import io.manto.gateway.plan.Leg;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One source of candidate keys for a {@link GlobalLookup}, read in ascending batches. */
abstract class KeyProbe {
    private static final int MAX_BATCH = 8192;

    private final byte[] end;
    private byte[] reached;
    private int batch;

    /** Rows, or whole partitions. All that there are below {@code reached} have now been given. */
    @SuppressWarnings("ArrayRecordComponent")
    record Batch(List<KeyRange> candidates, byte[] reached, long work) {}

    private KeyProbe(KeyRange keys, int firstBatch) {
        this.end = keys.end();
        this.reached = keys.start();
        this.batch = Math.min(firstBatch, MAX_BATCH);
    }

    abstract CompletableFuture<Batch> ask(KeyRange keys, int limit);

    /** Each batch is larger than the last, since that one did not fill the page. */
    final CompletableFuture<Batch> next() {
        int limit = batch;
        batch = Math.min(2 * batch, MAX_BATCH);
        return ask(new KeyRange(reached, end), limit).thenApply(found -> {
            reached = found.reached();
            return found;
        });
    }

    final byte[] reached() {
        return reached;
    }

    /** Asks the one shard that has the term's entries. */
    static KeyProbe ofTerm(Requests requests, ShardMap shards, IndexScan.Term term, KeyRange within, int firstBatch) {
        Table table = requests.query().table();
        boolean onStatic = table.indexes().stream()
                .anyMatch(index -> index.storageId() == term.storageId()
                        && table.column(index.columnId()).isStatic());
        return new KeyProbe(within, firstBatch) {
            @Override
            CompletableFuture<Batch> ask(KeyRange keys, int limit) {
                // A static row's entry stands for its whole partition, in the middle of which a page may start.
                byte[] start = onStatic && keys.start().length > Long.BYTES
                        ? Arrays.copyOf(keys.start(), Long.BYTES)
                        : keys.start();
                return requests.lookUp(shards.shardOfTerm(term.term()), term, new KeyRange(start, keys.end()), limit)
                        .thenApply(found -> {
                            List<KeyRange> candidates = new ArrayList<>(found.size());
                            for (byte[] key : found) {
                                candidates.add(KeyRange.prefixed(
                                        onStatic ? Arrays.copyOf(key, RowKey.partitionEnd(key, 0)) : key));
                            }
                            return new Batch(
                                    candidates,
                                    found.size() < limit
                                            ? keys.end()
                                            : candidates
                                                    .get(candidates.size() - 1)
                                                    .end(),
                                    found.size());
                        });
            }
        };
    }

    /** Asks the shards one after another. */
    static KeyProbe ofLocalScan(Requests requests, ShardMap shards, IndexScan scan, KeyRange within, int firstBatch) {
        return new KeyProbe(within, firstBatch) {
            @Override
            CompletableFuture<Batch> ask(KeyRange keys, int limit) {
                int shard = shards.shardOf(RowKey.token(Arrays.copyOf(keys.start(), Long.BYTES)));
                return requests.read(new Leg(shard, List.of(keys)), scan, new ReadRequest.Window(null, 0, limit))
                        .thenApply(result -> {
                            byte[] stop = result.resumeAfter();
                            return new Batch(
                                    result.rows().stream()
                                            .map(found -> KeyRange.prefixed(found.position()))
                                            .toList(),
                                    stop == null
                                            ? shards.range(shard)
                                                    .intersect(keys)
                                                    .end()
                                            : KeyRange.after(stop),
                                    Page.workOf(result));
                        });
            }
        };
    }
}
