package io.manto.gateway.plan;

import static io.manto.core.type.ScalarType.BIGINT;
import static io.manto.core.type.ScalarType.INT;
import static io.manto.core.type.ScalarType.TEXT;

import io.manto.core.row.Row;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.type.Values;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.engine.VirtualTable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** {@code system_views.indexes}: the state, statistics and use of every index, with advice. */
public final class IndexesTable implements VirtualTable {
    private static final Table TABLE = Table.builder(0, "system_views", "indexes")
            .columns(List.of(
                    Column.partitionKey(0, "keyspace_name", TEXT, 0),
                    Column.clustering(1, "index_name", TEXT, 0, false),
                    Column.regular(2, "table_name", TEXT),
                    Column.regular(3, "target", TEXT),
                    Column.regular(4, "kind", TEXT),
                    Column.regular(5, "state", TEXT),
                    Column.regular(6, "build_percent", INT),
                    Column.regular(7, "lag", BIGINT),
                    Column.regular(8, "size_bytes", BIGINT),
                    Column.regular(9, "failure", TEXT),
                    Column.regular(10, "entry_count", BIGINT),
                    Column.regular(11, "distinct_values", BIGINT),
                    Column.regular(12, "most_common_entries", BIGINT),
                    Column.regular(13, "uses", BIGINT),
                    Column.regular(14, "advice", TEXT)))
            .build();

    private final Backend backend;
    private final Statistics statistics;

    public IndexesTable(Backend backend, Statistics statistics) {
        this.backend = backend;
        this.statistics = statistics;
    }

    @Override
    public Table table() {
        return TABLE;
    }

    @Override
    public CompletableFuture<List<Row>> rows(Schema schema) {
        // Sampling every index takes a while, so it leaves the caller's thread.
        return DerivedStatus.ofShards(backend, schema)
                .thenComposeAsync(
                        shards -> Futures.all(schema.objects(Table.class).stream()
                                .flatMap(table -> table.indexes().stream()
                                        .map(index -> row(table, index, DerivedStatus.of(shards, index.storageId()))))
                                .toList()),
                        backend.scheduler());
    }

    private CompletableFuture<Row> row(Table table, Index index, DerivedStatus status) {
        CompletableFuture<Optional<Long>> lag = index.kind() == Index.Kind.GLOBAL
                ? DerivedStatus.lag(backend.services().indexes(), backend.shards(), index.storageId())
                : CompletableFuture.completedFuture(Optional.of(0L));
        return statistics.refresh(index).thenCombine(lag, (refreshed, changes) -> row(table, index, status, changes));
    }

    private Row row(Table table, Index index, DerivedStatus status, Optional<Long> lag) {
        Map<String, byte[]> values = new HashMap<>();
        values.put("keyspace_name", Values.ofText(table.keyspace()));
        values.put("index_name", Values.ofText(index.name()));
        values.put("table_name", Values.ofText(table.name()));
        values.put("target", Values.ofText(UsableIndexes.targetText(index.target(), table.column(index.columnId()))));
        values.put("kind", Values.ofText(index.kind().name().toLowerCase(Locale.ROOT)));
        values.put("state", Values.ofText(status.state()));
        values.put("build_percent", Values.ofInt(status.percentBuilt()));
        values.put("size_bytes", Values.ofLong(status.bytes()));
        lag.ifPresent(changes -> values.put("lag", Values.ofLong(changes)));
        Optional.ofNullable(status.failure()).ifPresent(failure -> values.put("failure", Values.ofText(failure)));
        IndexEstimate estimate = statistics.latest(index.storageId());
        if (estimate != null) {
            values.put("entry_count", Values.ofLong(estimate.entries()));
            values.put("distinct_values", Values.ofLong(estimate.distinctTerms()));
            values.put("most_common_entries", Values.ofLong(estimate.mostCommonEntries()));
        }
        long uses = statistics.uses(index);
        values.put("uses", Values.ofLong(uses));
        Stream.of(Advice.onKind(table, index, estimate, backend.shards().count()), Advice.onUse(index, uses))
                .flatMap(Optional::stream)
                .reduce((first, second) -> first + "\n" + second)
                .ifPresent(advice -> values.put("advice", Values.ofText(advice)));
        return Row.of(TABLE, column -> values.get(column.name()));
    }
}
