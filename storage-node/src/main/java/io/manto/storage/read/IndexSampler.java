package io.manto.storage.read;

import io.manto.core.key.KeyRange;
import io.manto.core.read.IndexStatistics;
import io.manto.core.schema.Index;
import io.manto.storage.layout.IndexSection;
import io.manto.storage.store.Cursor;
import io.manto.storage.store.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Estimates an index's statistics from a fixed number of its entries, so that the cost does not grow with it. */
final class IndexSampler {
    private static final int SAMPLES = 256;
    private static final int COMMON_TERMS = 10;
    /** Up to this many entries of a term are counted, since an estimate of so few is coarse. */
    private static final int COUNTED_ENTRIES = 64;

    private final Snapshot snapshot;
    private final IndexSection layout;

    IndexSampler(Snapshot snapshot, Index index) {
        this.snapshot = snapshot;
        this.layout = new IndexSection(index);
    }

    /** Nulls are left out. In a partition index, each partition's use of a term counts as a distinct term. */
    IndexStatistics sample() {
        byte[] start = layout.section().prefix();
        byte[] end = layout.section().end();
        List<byte[]> keys = new ArrayList<>();
        Cursor cursor = snapshot.cursor(start, end, false);
        while (keys.size() <= SAMPLES && cursor.next()) {
            keys.add(cursor.key());
        }
        return keys.size() <= SAMPLES
                ? summarize(keys, keys.size())
                : summarize(
                        snapshot.sample(start, end, SAMPLES),
                        snapshot.estimate(start, end).entries());
    }

    private IndexStatistics summarize(List<byte[]> sample, long population) {
        double weight = (double) population / Math.max(1, sample.size());
        double entries = 0;
        double distinct = 0;
        Map<byte[], Long> countsByHead = new TreeMap<>(Arrays::compareUnsigned);
        Map<byte[], Long> countsByTerm = new TreeMap<>(Arrays::compareUnsigned);
        for (byte[] key : sample) {
            byte[] term = layout.term(key, key.length);
            if (term[0] == 0) {
                continue;
            }
            long count = countsByHead.computeIfAbsent(Arrays.copyOf(key, layout.termStart(key) + term.length), head -> {
                long found = count(head);
                countsByTerm.merge(term, found, Long::sum);
                return found;
            });
            // A term of n entries is n times as likely to be sampled, so each of its entries stands for 1/n of a term.
            entries += count == 0 ? 0 : weight;
            distinct += count == 0 ? 0 : weight / (double) count;
        }
        List<IndexStatistics.CommonTerm> common = countsByTerm.entrySet().stream()
                .filter(term -> term.getValue() > 0)
                .sorted(Map.Entry.<byte[], Long>comparingByValue().reversed())
                .limit(COMMON_TERMS)
                .map(term -> new IndexStatistics.CommonTerm(term.getKey(), term.getValue()))
                .toList();
        return new IndexStatistics(Math.round(entries), Math.round(distinct), common);
    }

    private long count(byte[] head) {
        Cursor cursor = snapshot.startingWith(head);
        for (int count = 0; count <= COUNTED_ENTRIES; count++) {
            if (!cursor.next()) {
                return count;
            }
        }
        return Math.max(
                COUNTED_ENTRIES, snapshot.estimate(head, KeyRange.after(head)).entries());
    }
}
