package io.manto.gateway.system;

import static io.manto.cql.ddl.SystemKeyspace.SYSTEM;
import static io.manto.cql.ddl.SystemKeyspace.SYSTEM_DISTRIBUTED;
import static io.manto.cql.ddl.SystemKeyspace.SYSTEM_VIEWS;
import static java.util.Objects.requireNonNull;

import io.manto.core.runtime.Futures;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.service.ShardStatus;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.engine.VirtualTable;
import io.manto.gateway.plan.DerivedStatus;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The tables that tell whether indexes and views are built: Cassandra's, and {@code system_views.views}. */
final class BuildTables {
    private static final Table INDEX_INFO = SYSTEM.define(
            "\"IndexInfo\" (table_name text, index_name text, value blob, PRIMARY KEY (table_name, index_name))");
    private static final Table BUILT_VIEWS = SYSTEM.define("""
            built_views (keyspace_name text, view_name text, status_replicated boolean,
                PRIMARY KEY (keyspace_name, view_name))
            """);
    private static final Table VIEW_BUILD_STATUS = SYSTEM_DISTRIBUTED.define("""
            view_build_status (keyspace_name text, view_name text, host_id uuid, status text,
                PRIMARY KEY ((keyspace_name, view_name), host_id))
            """);
    private static final Table VIEWS = SYSTEM_VIEWS.define("""
            views (keyspace_name text, view_name text, table_name text, state text, build_percent int, lag bigint,
                size_bytes bigint, failure text, PRIMARY KEY (keyspace_name, view_name))
            """);

    private final Backend backend;
    private final Topology topology;

    private BuildTables(Backend backend, Topology topology) {
        this.backend = backend;
        this.topology = topology;
    }

    static List<VirtualTable> of(Backend backend, Topology topology) {
        BuildTables tables = new BuildTables(backend, topology);
        return List.of(
                tables.fromShards(INDEX_INFO, BuildTables::builtIndexes),
                tables.fromShards(BUILT_VIEWS, BuildTables::builtViews),
                tables.fromShards(VIEW_BUILD_STATUS, tables::viewsByGateway),
                new ComputedTable(VIEWS, tables::viewStates));
    }

    private VirtualTable fromShards(Table table, BiFunction<Schema, List<ShardStatus>, Stream<Cells>> contents) {
        return new ComputedTable(
                table,
                schema -> DerivedStatus.ofShards(backend, schema).thenApply(shards -> contents.apply(schema, shards)));
    }

    /** As in Cassandra, the column {@code table_name} holds the keyspace. */
    private static Stream<Cells> builtIndexes(Schema schema, List<ShardStatus> shards) {
        return schema.objects(Table.class).stream()
                .flatMap(table -> table.indexes().stream()
                        .filter(index -> isReady(shards, index.storageId()))
                        .map(index ->
                                new Cells().with("table_name", table.keyspace()).with("index_name", index.name())));
    }

    private static Stream<Cells> builtViews(Schema schema, List<ShardStatus> shards) {
        return views(schema)
                .filter(view -> isReady(shards, view.storageId()))
                .map(view -> of(view).with("status_replicated", true));
    }

    /** Tools wait until every node that they know of reports success. */
    private Stream<Cells> viewsByGateway(Schema schema, List<ShardStatus> shards) {
        return views(schema)
                .flatMap(view -> topology.all()
                        .map(gateway -> of(view).with("host_id", gateway.hostId())
                                .with("status", isReady(shards, view.storageId()) ? "SUCCESS" : "STARTED")));
    }

    private CompletableFuture<Stream<Cells>> viewStates(Schema schema) {
        return DerivedStatus.ofShards(backend, schema)
                .thenCompose(shards -> Futures.all(views(schema)
                        .map(view -> viewState(view, DerivedStatus.of(shards, view.storageId()), schema))
                        .toList()))
                .thenApply(List::stream);
    }

    private CompletableFuture<Cells> viewState(Table view, DerivedStatus status, Schema schema) {
        Table base = requireNonNull(schema.findTable(requireNonNull(view.view()).baseTableId()));
        return DerivedStatus.lag(backend.services().views(), backend.shards(), view.storageId())
                .thenApply(lag -> of(view).with("table_name", base.name())
                        .with("state", status.state())
                        .with("build_percent", status.percentBuilt())
                        .with("lag", lag.orElse(null))
                        .with("size_bytes", status.bytes())
                        .with("failure", status.failure()));
    }

    private static boolean isReady(List<ShardStatus> shards, int storageId) {
        DerivedStatus status = DerivedStatus.of(shards, storageId);
        return status.failure() == null && status.built() >= 1;
    }

    private static Stream<Table> views(Schema schema) {
        return schema.objects(Table.class).stream().filter(Table::isView);
    }

    private static Cells of(Table view) {
        return Cells.inKeyspace(view.keyspace()).with("view_name", view.name());
    }
}
