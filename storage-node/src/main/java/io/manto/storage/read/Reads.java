package io.manto.storage.read;

import io.manto.core.bytes.Bytes;
import io.manto.core.key.KeyRange;
import io.manto.core.read.IndexStatistics;
import io.manto.core.read.ReadRequest;
import io.manto.core.read.ReadResult;
import io.manto.core.read.TermLookup;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.storage.store.Snapshot;
import java.util.ArrayList;
import java.util.List;

/** The reads of one shard. The caller has seen to freshness and to builds, and owns the snapshot. */
public final class Reads {
    private Reads() {}

    public static ReadResult read(Snapshot snapshot, Table table, ReadRequest request) {
        return read(snapshot, table, request, new Work(Work.DEFAULT_BUDGET));
    }

    static ReadResult read(Snapshot snapshot, Table table, ReadRequest request, Work work) {
        Read read = Read.of(snapshot, table, request, work);
        Page page = new Page(table, request);
        byte[] after = request.window().after();
        if (request.shape().orderIndex() != ReadRequest.Shape.KEY_ORDER) {
            return page.finish(
                    request.ranges().isEmpty()
                            ? null
                            : new OrderPlanner(read).plan(page).walk(after),
                    work);
        }
        KeyOrderWalk walk = new KeyOrderWalk(
                read,
                request.shape().perPartitionLimit(),
                row -> page.add(row.key().bytes(), row));
        return page.finish(walk.walkRanges(after), work);
    }

    /** The row keys that a global index has for a term. */
    public static List<byte[]> lookUp(Snapshot snapshot, Index index, TermLookup lookup) {
        Candidates candidates = new Entries(snapshot, index, Bytes.EMPTY, new Work(Work.DEFAULT_BUDGET))
                .withTerm(lookup.term(), lookup.keys(), Direction.FORWARD);
        List<byte[]> keys = new ArrayList<>();
        byte[] cut = lookup.keys().start();
        while (keys.size() < lookup.limit()) {
            byte[] key = candidates.seek(cut);
            if (key == null) {
                break;
            }
            keys.add(key);
            cut = KeyRange.after(key);
        }
        return keys;
    }

    public static IndexStatistics statistics(Snapshot snapshot, Index index) {
        return new IndexSampler(snapshot, index).sample();
    }
}
