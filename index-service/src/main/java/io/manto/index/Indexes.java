package io.manto.index;

import io.manto.core.command.Feed;
import io.manto.core.key.ShardMap;
import io.manto.core.schema.Index;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.delivery.check.Audit;
import io.manto.delivery.derive.Derivation;
import io.manto.delivery.derive.DerivedKind;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The indexes of a schema. Only the global ones are delivered: a shard keeps the others beside its rows. */
record Indexes(ShardMap shards) implements DerivedKind {
    @Override
    public Feed feed() {
        return Feed.INDEXES;
    }

    @Override
    public Set<Integer> storageIds(Schema schema) {
        return schema.objects(Table.class).stream()
                .flatMap(table -> table.indexes().stream())
                .map(Index::storageId)
                .collect(Collectors.toSet());
    }

    @Override
    public boolean isDelivered(Schema schema, int storageId) {
        return indexOf(tableOf(schema, storageId), storageId).kind() == Index.Kind.GLOBAL;
    }

    @Override
    public Audit audit(Schema schema, int storageId) {
        Table table = tableOf(schema, storageId);
        return new EntryAudit(table, indexOf(table, storageId), shards);
    }

    @Override
    public Derivation derivation(Schema schema, int storageId) {
        Table table = tableOf(schema, storageId);
        return new EntryDerivation(table, indexOf(table, storageId), shards);
    }

    private static Table tableOf(Schema schema, int storageId) {
        return Objects.requireNonNull(schema.findByStorageId(storageId));
    }

    private static Index indexOf(Table table, int storageId) {
        return Objects.requireNonNull(table.findIndexByStorageId(storageId));
    }
}
