package io.manto.core.key;

import java.util.Arrays;

/** Which shard owns each token. The ranges are stored rather than computed, so that one can be split later. */
public final class ShardMap {
    private final long[] firstTokens;

    /** Each shard's first token, ascending from {@link Long#MIN_VALUE}. */
    public ShardMap(long[] firstTokens) {
        this.firstTokens = firstTokens.clone();
    }

    public static ShardMap even(int shards) {
        long width = Long.divideUnsigned(-1L, shards) + 1;
        long[] firstTokens = new long[shards];
        Arrays.setAll(firstTokens, shard -> Long.MIN_VALUE + shard * width);
        return new ShardMap(firstTokens);
    }

    public int count() {
        return firstTokens.length;
    }

    public int shardOf(long token) {
        int found = Arrays.binarySearch(firstTokens, token);
        return found >= 0 ? found : -found - 2;
    }

    /** The shard that holds a global index's entries for this term. */
    public int shardOfTerm(byte[] term) {
        return shardOf(Murmur3.token(term));
    }

    public long firstToken(int shard) {
        return firstTokens[shard];
    }

    public long lastToken(int shard) {
        return shard + 1 < count() ? firstTokens[shard + 1] - 1 : Long.MAX_VALUE;
    }

    public KeyRange range(int shard) {
        return KeyRange.tokens(firstToken(shard), lastToken(shard));
    }
}
