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
import java.util.stream.IntStream;

/** A TRUNCATE that a record asks for. */
final class Truncation {
    private Truncation() {}

    /** It happens once however often it is asked for, since it retires the storage that the claimed schema names. */
    static void apply(DeliveryContext context, Source source, Schema claimed) {
        Table table = requireNonNull(claimed.findTable(source.tableId()));
        SchemaStatement truncate = new SchemaStatement.Truncate(new Name(table.keyspace(), table.name()));
        Schema schema = await(context.catalog().refresh());
        while (schema.object(source.id()) != null && schema.findByStorageId(table.storageId()) != null) {
            await(context.catalog()
                    .propose(SchemaChange.between(
                            schema, Ddl.apply(truncate, null, schema).schema())));
            schema = context.catalog().current();
        }
        long version = schema.version();
        await(Futures.allDone(IntStream.range(0, context.shards().count())
                .mapToObj(shard -> context.log().append(shard, version, new Command.Tick()))
                .toList()));
    }
}
