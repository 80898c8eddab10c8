package io.manto.core.read;

import java.util.List;

/** Estimates of one shard's part of an index. The common terms come most frequent first. */
public record IndexStatistics(long entries, long distinctTerms, List<CommonTerm> commonTerms) {
    public record CommonTerm(byte[] term, long entries) {}
}
