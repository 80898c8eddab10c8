package io.manto.ingest.source;

import io.manto.core.command.Mutation;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Source;
import io.manto.delivery.Origin;
import io.manto.ingest.source.Brokers.Topic;
import io.manto.ingest.source.Position.Totals;
import io.manto.ingest.source.format.Effect;
import io.manto.ingest.source.format.RecordFormat;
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
        List<Origin.Item<List<Mutation>>> items,
        List<Rejects.Reject> rejects,
        boolean truncates) {
    /** It ends early at a truncation. */
    static Load decode(Slice slice, Source source, Topic topic, Schema schema) {
        RecordFormat format = RecordFormat.of(source, schema);
        List<Origin.Item<List<Mutation>>> items =
                new ArrayList<>(slice.records().size());
        List<Rejects.Reject> rejects = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : slice.records()) {
            try {
                if (format.decode(record.key(), record.value()) instanceof Effect.Write write) {
                    items.add(new Origin.Item<>(record.offset() + 1, schema, write.mutations()));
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

    private static void checkOrdered(Topic topic) {
        if (topic.partitions() > 1) {
            throw ErrorCode.INVALID.exception(
                    "A truncation needs a topic of one partition: it could remove later rows from the others");
        }
    }
}
