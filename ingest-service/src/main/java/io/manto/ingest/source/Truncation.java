package io.manto.ingest.source;

import static io.manto.ingest.source.Blocking.await;
import static java.util.Objects.requireNonNull;

import io.manto.core.command.Command;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Schema;
import io.manto.core.schema.SchemaChange;
import io.manto.core.schema.Source;
import io.manto.core.schema.Table;
import io.manto.cql.ddl.Ddl;
import io.manto.cql.syntax.Name;
import io.manto.cql.syntax.SchemaStatement;
import io.manto.delivery.DeliveryContext;
import io.manto.ingest.source.Brokers.Topic;
import java.util.stream.IntStream;

/**
 * A TRUNCATE that a record asks for. The change of schema that empties the table also names the record, so it happens
 * once however often the record is read, even by a database that is restored from a backup of that very moment.
 *
 * @param record names the record among all of its source's
 * @param claimed the schema by which it was decoded
 */
record Truncation(Source source, String record, Schema claimed) {
    static Truncation endOf(Load load, Source source, Topic topic) {
        return new Truncation(source, topic.id() + '/' + (load.end() - 1), load.schema());
    }

    void apply(DeliveryContext context) {
        Schema schema = await(context.catalog().refresh());
        while (schema.object(source.id()) instanceof Source current && !record.equals(current.lastTruncation())) {
            Schema after =
                    emptied(schema).edit().put(current.truncatedBy(record)).build();
            await(context.catalog().propose(SchemaChange.between(schema, after)));
            schema = context.catalog().current();
        }
        long version = schema.version();
        await(Futures.allDone(IntStream.range(0, context.shards().count())
                .mapToObj(shard -> context.log().append(shard, version, new Command.Tick()))
                .toList()));
    }

    /** A table that was emptied after the claim is left alone: its rows may be from later records. */
    private Schema emptied(Schema schema) {
        Table table = requireNonNull(claimed.findTable(source.tableId()));
        SchemaStatement truncate = new SchemaStatement.Truncate(new Name(table.keyspace(), table.name()));
        return schema.findByStorageId(table.storageId()) == null
                ? schema
                : Ddl.apply(truncate, null, schema).schema();
    }
}
