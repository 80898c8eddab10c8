package io.manto.gateway.plan;

import io.manto.core.read.IndexStatistics;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the shards' samples say of a whole index.
 *
 * @param common the entries of the most common terms
 */
public record IndexEstimate(long entries, long distinctTerms, Map<ByteBuffer, Long> common) {
    /** A column is nearly unique if its values have fewer rows than this on average. */
    private static final double NEARLY_UNIQUE = 1.2;

    /** @param disjoint whether no term is on two shards, as in a global index */
    static IndexEstimate of(List<IndexStatistics> shards, boolean disjoint) {
        long entries = shards.stream().mapToLong(IndexStatistics::entries).sum();
        long distinct =
                shards.stream().mapToLong(IndexStatistics::distinctTerms).sum();
        if (!disjoint && entries >= NEARLY_UNIQUE * (double) distinct) {
            // Values that repeat within a shard are likely to be on the others too.
            distinct = shards.stream()
                    .mapToLong(IndexStatistics::distinctTerms)
                    .max()
                    .orElse(0);
        }
        Map<ByteBuffer, Long> common = new HashMap<>();
        for (IndexStatistics shard : shards) {
            shard.commonTerms().forEach(term -> common.merge(ByteBuffer.wrap(term.term()), term.entries(), Long::sum));
        }
        return new IndexEstimate(entries, Math.max(distinct, common.size()), Map.copyOf(common));
    }

    public boolean isNearlyUnique() {
        return entries < NEARLY_UNIQUE * (double) distinctTerms;
    }

    public long mostCommonEntries() {
        return common.values().stream().mapToLong(Long::longValue).max().orElse(0);
    }

    double rowsOf(byte[] term) {
        Long known = common.get(ByteBuffer.wrap(term));
        if (known != null) {
            return known.doubleValue();
        }
        return distinctTerms <= common.size() ? 0 : (double) entries / (double) distinctTerms;
    }
}
