package io.manto.view;

import io.manto.core.command.Feed;
import io.manto.core.key.ShardMap;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.delivery.check.Audit;
import io.manto.delivery.derive.Derivation;
import io.manto.delivery.derive.DerivedKind;
import java.util.Set;
import java.util.stream.Collectors;

/** The materialized views of a schema. */
record Views(ShardMap shards) implements DerivedKind {
    private static final int CHECKED_GROUPS = 100_000;

    @Override
    public Feed feed() {
        return Feed.VIEWS;
    }

    @Override
    public Set<Integer> storageIds(Schema schema) {
        return schema.objects(Table.class).stream()
                .filter(Table::isView)
                .map(Table::storageId)
                .collect(Collectors.toSet());
    }

    @Override
    public boolean isDelivered(Schema schema, int storageId) {
        return true;
    }

    @Override
    public Audit audit(Schema schema, int storageId) {
        ViewQuery query = ViewQuery.of(schema, storageId);
        return query.definition().grouped()
                ? new GroupAudit(query, shards, CHECKED_GROUPS)
                : new RowAudit(query, shards);
    }

    @Override
    public Derivation derivation(Schema schema, int storageId) {
        ViewQuery query = ViewQuery.of(schema, storageId);
        return query.definition().grouped() ? new GroupDerivation(query, shards) : new RowDerivation(query, shards);
    }
}
