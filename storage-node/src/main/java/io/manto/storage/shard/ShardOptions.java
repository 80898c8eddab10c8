package io.manto.storage.shard;

import io.manto.core.key.RowKey;

/**
 * What a shard is told beside its log. All of its replicas must be told the same.
 *
 * @param firstToken with {@code lastToken}, the tokens that it owns; they only serve to report a build's progress
 * @param buildStepRows how many rows one step of a build covers
 */
public record ShardOptions(long firstToken, long lastToken, int buildStepRows) {
    /** Tokens are spread evenly, so a build is as far on as its cursor's token. */
    double progress(byte[] cursor) {
        if (cursor.length == 0) {
            return 0;
        }
        double done =
                ((double) RowKey.token(cursor) - (double) firstToken) / ((double) lastToken - (double) firstToken);
        return Math.max(0, Math.min(done, Math.nextDown(1.0)));
    }
}
