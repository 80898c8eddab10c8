package io.manto.ingest.bulk;

import io.manto.core.bulk.BulkService;
import io.manto.core.bulk.FileEncoder;
import io.manto.core.bulk.FileFormat;
import io.manto.core.bulk.Load;
import io.manto.core.bulk.LoadListener;
import io.manto.core.key.Murmur3;
import io.manto.core.key.RowKey;
import io.manto.core.key.ShardMap;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.service.StorageService;
import io.manto.ingest.bulk.file.FileFormats;
import io.manto.log.Catalog;
import io.manto.log.CommandLog;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The bulk service. It keeps no state between loads, so every gateway has one. */
public final class BulkLoader implements BulkService {
    private final FileFormats formats = new FileFormats();
    private final ShardMap shards;
    private final Catalog catalog;
    private final CommandLog log;
    private final StorageService storage;

    public BulkLoader(ShardMap shards, Catalog catalog, CommandLog log, StorageService storage) {
        this.shards = shards;
        this.catalog = catalog;
        this.log = log;
        this.storage = storage;
    }

    @Override
    public Load begin(String keyspace, String table, Supplier<Schema> permit, LoadListener listener) {
        Appender appender = new Appender(shards, log, storage::awaitCapacity, storage::outcome, listener);
        return new TableLoad(keyspace, table, permit, appender, formats, listener);
    }

    @Override
    public FileEncoder encoder(FileFormat format, List<ColumnSpec> columns) {
        FileEncoder encoder = FileFormats.encoder(format, columns);
        Table table = tableOf(columns);
        return table != null && table.isCounter() && table.hasStatics()
                ? new StaticCounters(encoder, table, columns)
                : encoder;
    }

    /** A scan is in the order of tokens, over which partitions are spread evenly. */
    @Override
    public double position(List<ColumnSpec> columns, byte[] @Nullable [] row) {
        Table table = tableOf(columns);
        if (table == null) {
            return 0;
        }
        long token = Murmur3.token(
                RowKey.serialize(Arrays.copyOf(row, table.partitionKey().size())));
        return token / 0x1p64 + 0.5;
    }

    /** Null for a system table. */
    private @Nullable Table tableOf(List<ColumnSpec> columns) {
        return catalog.current()
                .findTable(columns.get(0).keyspace(), columns.get(0).table());
    }
}
