package io.manto.gateway.plan;

import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;
import io.manto.core.key.ShardMap;
import java.util.ArrayList;
import java.util.List;

/** The rows that one shard is asked for. The ranges are ascending and disjoint. */
public record Leg(int shard, List<KeyRange> ranges) {
    /** One leg for each shard, in token order, of ranges that are ascending and that each lie in one partition. */
    public static List<Leg> byShard(List<KeyRange> ranges, ShardMap shards) {
        List<Leg> legs = new ArrayList<>();
        for (int start = 0, end = 0; start < ranges.size(); start = end) {
            int shard = shardOf(ranges.get(start), shards);
            while (end < ranges.size() && shardOf(ranges.get(end), shards) == shard) {
                end++;
            }
            legs.add(new Leg(shard, ranges.subList(start, end)));
        }
        return legs;
    }

    private static int shardOf(KeyRange range, ShardMap shards) {
        return shards.shardOf(RowKey.token(range.start()));
    }
}
