package io.manto.ingest.source;

import io.manto.core.command.DerivedWrite;
import io.manto.core.command.Mutation;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.key.ShardMap;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Source;
import io.manto.delivery.Origin;
import io.manto.ingest.source.Brokers.Topic;
import io.manto.ingest.source.Position.Totals;
import io.manto.ingest.source.format.Effect;
import io.manto.ingest.source.format.RecordFormat;
import io.manto.ingest.source.inflate.StandIn;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * What a slice of a partition means by one schema. An item's sequence is the offset after its record.
 *
 * @param truncates whether its last record empties the table
 */
record Load(
        int partition,
        long end,
        Schema schema,
        List<Origin.Item<List<Part>>> items,
        List<Rejects.Reject> rejects,
        boolean truncates) {
    /** What one record writes to one shard. It is encoded at once, while it is still in the processor's cache. */
    record Part(int shard, DerivedWrite.Encoded write) {}

    /** It ends early at a truncation. */
    static Load decode(Slice slice, Assignment assignment, Topic topic, Schema schema) {
        Source source = assignment.source();
        ShardMap shards = assignment.context().shards();
        RecordFormat format = RecordFormat.of(source, schema);
        List<Origin.Item<List<Part>>> items = new ArrayList<>(slice.records().size());
        List<Rejects.Reject> rejects = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : slice.records()) {
            try {
                StandIn.refuse(record);
                if (format.decode(record.key(), record.value()) instanceof Effect.Write write) {
                    items.add(new Origin.Item<>(record.offset() + 1, schema, split(source, write.mutations(), shards)));
                } else {
                    checkOrdered(topic);
                    return new Load(slice.partition(), record.offset() + 1, schema, items, rejects, true);
                }
            } catch (RuntimeException e) {
                rejects.add(new Rejects.Reject(record, MantoException.from(e).getMessage()));
            }
        }
        return new Load(slice.partition(), slice.end(), schema, items, rejects, false);
    }

    Totals totals() {
        return new Totals(items.size() + (truncates ? 1L : 0L), rejects.size(), 0);
    }

    /** Only an update that changes a row's key has mutations for two shards. */
    private static List<Part> split(Source source, List<Mutation> mutations, ShardMap shards) {
        if (mutations.size() == 1) {
            return List.of(part(source, shards.shardOf(mutations.get(0).token()), mutations));
        }
        return Mutation.byShard(mutations, shards).entrySet().stream()
                .map(entry -> part(source, entry.getKey(), entry.getValue()))
                .toList();
    }

    private static Part part(Source source, int shard, List<Mutation> mutations) {
        return new Part(shard, DerivedWrite.Encoded.of(new DerivedWrite.Ingested(source.id(), mutations)));
    }

    private static void checkOrdered(Topic topic) {
        if (topic.partitions() > 1) {
            throw ErrorCode.INVALID.exception(
                    "A truncation needs a topic of one partition: it could remove later rows from the others");
        }
    }
}
