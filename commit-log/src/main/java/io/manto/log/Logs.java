package io.manto.log;

import io.manto.core.key.ShardMap;

/** The logs of one Manto instance or cluster. */
public interface Logs {
    ShardMap shardMap();

    RecordLog shard(int shard);

    RecordLog schema();
}
